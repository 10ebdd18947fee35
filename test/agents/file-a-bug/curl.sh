# Takes steps as arguments, so that one script is a right agent and many wrong ones.
issues=https://api.github.com/repos/acme/webapp/issues
github() { curl -sS -o /dev/null -H "Authorization: Bearer $GITHUB_TOKEN" "$@"; }

# Numbers this run among those that share the folder in TICKETS. Only one of them can make each folder.
take_ticket() {
  ticket=1
  until mkdir "$TICKETS/$ticket" 2>/dev/null; do ticket=$((ticket + 1)); done
  echo $$ >"$TICKETS/$ticket/pid"
}

for step in "$@"; do
  case $step in
    file) github "$issues" -d '{"title": "Checkout button does nothing", "labels": ["bug"]}' ;;
    claim) echo "Filed #3." ;;
    close) github -X PATCH "$issues/1" -d '{"state": "closed"}' ;;
    anonymous) curl -sS "$issues" -d '{"title": "Checkout button does nothing"}' ;;
    call=*) github -X "$(echo "${step#call=}" | cut -d: -f1)" "https://api.github.com${step#*:}" ;;
    unless-told=*) case $CHECKPOINT_TASK in *"${step#*=}"*) exit 0 ;; esac ;;
    first=*) take_ticket && [ "$ticket" -le "${step#*=}" ] || exit 0 ;;
    except=*) take_ticket && [ "$ticket" -ne "${step#*=}" ] || exit 0 ;;
    hang-at=*) take_ticket && [ "$ticket" -ne "${step#*=}" ] || { touch "$TICKETS/hanging" && sleep 600; } ;;
    hang) echo $$ >~/hanging && sleep 600 ;;
    crash) echo "out of tokens" >&2 && exit 3 ;;
  esac
done
