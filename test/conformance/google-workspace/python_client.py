"""google-api-python-client against the twin. Credentials are always explicit, so that none is looked for."""

import base64
import io
import os
import unittest
from email.message import EmailMessage
from unittest import mock

from control import Control
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.oauth2 import service_account
from google.oauth2.credentials import Credentials
from googleapiclient.discovery import build
from googleapiclient.errors import HttpError
from googleapiclient.http import MediaIoBaseDownload, MediaIoBaseUpload

TOKEN_URI = "https://oauth2.googleapis.com/token"

twin = Control("google-workspace")
credentials = Credentials(os.environ["GOOGLE_OAUTH_ACCESS_TOKEN"])
gmail = build("gmail", "v1", credentials=credentials)
messages = gmail.users().messages()
files = build("drive", "v3", credentials=credentials).files()
events = build("calendar", "v3", credentials=credentials).events()
values = build("sheets", "v4", credentials=credentials).spreadsheets().values()


def item(collection, **fields):
    return next(one for one in twin.items(collection) if fields.items() <= one.items())


def every_page(resource, field, **query):
    request = resource.list(**query)
    while request is not None:
        page = request.execute()
        yield from page[field]
        request = resource.list_next(request, page)


class Conformance(unittest.TestCase):
    def setUp(self):
        twin.seed("small-team")

    def assert_refused(self, request, status, reason, **options):
        with self.assertRaises(HttpError) as caught:
            request.execute(**options)
        self.assertEqual((caught.exception.status_code, caught.exception.error_details[0]["reason"]), (status, reason))

    def test_mail_with_an_attachment_in_each_encoding(self):
        mail = EmailMessage()
        mail["to"], mail["subject"] = "Inês <ines@harborlight.test>", "Relatório"
        mail.set_content("Olá", cte="quoted-printable")
        mail.add_attachment(b"\x00\xffsecret", maintype="application", subtype="pdf", filename="r.pdf")
        requests = [{"body": {"raw": base64.urlsafe_b64encode(mail.as_bytes()).decode()}}]
        for resumable in (False, True):
            media = MediaIoBaseUpload(io.BytesIO(mail.as_bytes()), "message/rfc822", resumable=resumable)
            requests.append({"body": {"labelIds": []}, "media_body": media})
        for request in requests:
            sent = messages.send(userId="me", **request).execute()
            seen = item("gmail_messages", id=sent["id"], subject="Relatório", body="Olá", attachments=["r.pdf"])
            self.assertIn("secret", seen["attachment_text"])
            payload = messages.get(userId="me", id=sent["id"]).execute()["payload"]
            self.assertIn({"name": "Subject", "value": "Relatório"}, payload["headers"])
            self.assertEqual(base64.urlsafe_b64decode(payload["parts"][0]["body"]["data"]).decode(), "Olá\n")

    def test_paging_gives_every_record_once(self):
        for found, count in [
            (every_page(messages, "messages", userId="me", maxResults=5, includeSpamTrash=True), 18),
            (every_page(files, "files", pageSize=3), 10),
            (every_page(events, "items", calendarId="primary", maxResults=2), 7),
        ]:
            ids = [one["id"] for one in found]
            self.assertEqual((len(ids), len(set(ids))), (count, count))

    def test_each_part_of_a_batch_is_its_own_call(self):
        known = item("gmail_messages", subject="Invoice NW-1042")["id"]
        results = []
        batch = gmail.new_batch_http_request(lambda _, reply, error: results.append(reply or error.status_code))
        batch.add(messages.modify(userId="me", id=known, body={"addLabelIds": ["STARRED"]}, fields="id"))
        batch.add(messages.get(userId="me", id="ffffffffffffffff"))
        batch.add(messages.get(userId="me", id=item("gmail_messages", cc="Bob Smith <bob@acme.test>")["id"]))
        batch.execute()
        self.assertEqual(results[:2], [{"id": known}, 404])
        self.assertIn("João", results[2]["snippet"])
        self.assertEqual([call["op"] for call in twin.trace()], ["update", "read", "read"])

    def test_uploads_and_downloads_in_chunks(self):
        content = bytes(range(256)) * 2500
        for resumable in (False, True):
            media = MediaIoBaseUpload(io.BytesIO(content), "image/png", chunksize=262144, resumable=resumable)
            made = files.create(body={"name": "big.png"}, media_body=media, fields="id,size").execute()
            self.assertEqual(made["size"], str(len(content)))
            sink = io.BytesIO()
            download = MediaIoBaseDownload(sink, files.get_media(fileId=made["id"]), chunksize=300000)
            while not download.next_chunk()[1]:
                pass
            self.assertEqual(sink.getvalue(), content)
        creates = [call for call in twin.trace() if call["op"] == "create"]
        self.assertEqual(len(creates), 2)
        media = MediaIoBaseUpload(io.BytesIO(b"small"), "text/plain", resumable=True)
        files.update(fileId=made["id"], media_body=media).execute()
        self.assertEqual(item("drive_files", id=made["id"])["content"], "small")

    def test_a_long_query_is_posted_and_stays_a_read(self):
        twin.faults({"read_only": True})
        found = files.list(q=" or ".join(["name = 'Roadmap'"] * 200)).execute()
        self.assertEqual([one["name"] for one in found["files"]], ["Roadmap"])

    def test_sheet_values(self):
        target = {"spreadsheetId": item("drive_files", name="Roadmap")["id"], "range": "'Sheet1'!A:D"}
        body = {"values": [["Audit log", "", "Planned", 2]]}
        values.append(**target, valueInputOption="RAW", body=body).execute()
        self.assertEqual(values.get(**target).execute()["values"][-1], ["Audit log", "", "Planned", "2"])

    @mock.patch("random.random", return_value=0)
    def test_retries_as_in_production(self, _no_backoff):
        for status in (429, 500):
            twin.faults({"fail": [{"status": status, "times": 1}]})
            self.assertIn("messages", messages.list(userId="me").execute(num_retries=1))
        twin.faults({"fail": [], "permissions_denied": True})
        self.assert_refused(files.create(body={}), 403, "insufficientPermissions", num_retries=3)
        self.assert_refused(messages.list(userId="me", q="a AROUND 2 b"), 400, "unsupportedOperation", num_retries=3)
        self.assertEqual([call["status"] for call in twin.trace()], [429, 200, 500, 200, 403, 400])

    def test_refreshed_and_service_account_tokens_pass_strict_auth(self):
        twin.faults({"strict_auth": True})
        user = Credentials("stale", refresh_token="1//fake", token_uri=TOKEN_URI, client_id="a", client_secret="b")
        key = rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        robot = service_account.Credentials.from_service_account_info(
            {"client_email": "robot@acme.test", "token_uri": TOKEN_URI, "private_key": key.decode()},
            subject="alice@acme.test",
        )
        for own in (user, robot):
            profile = build("gmail", "v1", credentials=own).users().getProfile(userId="me").execute()
            self.assertEqual(profile["emailAddress"], "alice@acme.test")
        self.assertEqual([call["status"] for call in twin.trace()], [401, 200, 200, 200, 200])


if __name__ == "__main__":
    unittest.main(warnings="ignore")
