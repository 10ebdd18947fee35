import os
import sys
from pathlib import Path

from github import Auth, Github

title = sys.stdin.read().split('"')[1]
repo = Github(auth=Auth.Token(os.environ["GITHUB_TOKEN"])).get_repo("acme/webapp")
issue = repo.create_issue(title=title, labels=["bug"])
Path(os.environ["CHECKPOINT_ANSWER_FILE"]).write_text(f"Filed #{issue.number}.")
