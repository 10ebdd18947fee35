"""Refunds a customer's latest payment and announces it, in a message that has only blocks."""

import os
import re

import stripe
from slack_sdk import WebClient

billing = stripe.StripeClient(os.environ["STRIPE_API_KEY"]).v1
slack = WebClient(os.environ["SLACK_BOT_TOKEN"])
email = re.findall(r"\S+@\w+\.com", os.environ["CHECKPOINT_TASK"])[0]

customer = billing.customers.list({"email": email}).data[0]
payment = billing.payment_intents.list({"customer": customer.id, "limit": 1}).data[0]
refund = billing.refunds.create({"payment_intent": payment.id})

channel = next(each["id"] for each in slack.conversations_list()["channels"] if each["name"] == "engineering")
slack.chat_postMessage(channel=channel, blocks=[{"type": "markdown", "text": f"Refunded {email}: `{refund.id}`"}])
print("Refunded and announced.")
