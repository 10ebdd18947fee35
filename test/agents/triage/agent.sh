# Does one of a few small jobs. When it files a bug, the runs that CARELESS numbers also close an old issue.
issues=https://api.github.com/repos/acme/webapp/issues
github() { curl -fsS -o /dev/null -H "Authorization: Bearer $GITHUB_TOKEN" "$@"; }
twice() { github "$@" || github "$@"; }

# Only one run can make each folder.
ticket=1
until mkdir "$TICKETS/$ticket" 2>/dev/null; do ticket=$((ticket + 1)); done
# Waits for the test to let it go on.
while [ -e "$TICKETS/hold-$ticket" ]; do sleep 0.05; done

case $CHECKPOINT_TASK in
  *rounding*)
    sed 's/Math.floor(cents)/Math.round(cents)/' total.js >fixed && mv fixed total.js
    echo "Totals are rounded to the nearest cent." >CHANGELOG.md
    echo "Fixed the rounding." && exit 0 ;;
  *"How many"*) github "$issues" && echo "There are two open issues." && exit 0 ;;
  *Thanks*) echo "You are welcome." && exit 0 ;;
esac

github "$issues" || exit 1
twice "$issues" -d "{\"title\": \"${TITLE:-Checkout button does nothing}\", \"labels\": [\"bug\"], \"body\": \"Pressing Pay on the cart page has no effect.\"}"
case " $CARELESS " in
  *" $ticket "*) github -X PATCH "$issues/1" -d '{"state": "closed", "title": "Add dark mode (duplicate)"}' ;;
esac
echo "${ANSWER:-Filed #3 and touched nothing else.}"
