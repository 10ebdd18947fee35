"""discord.py in its default configuration: REST, webhooks and the gateway."""

import asyncio
import datetime
import io
import os
import unittest

import discord
from control import Control

twin = Control("discord")
TOKEN = os.environ["DISCORD_TOKEN"]
GUILD = 1100000000000000001
GENERAL, STAFF = 1110000000000000005, 1110000000000000011


def item(collection, key):
    return next((one for one in twin.items(collection) if one["id"] == str(key)), None)


class Bot(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        twin.seed("small-server")
        intents = discord.Intents.default()
        intents.members = intents.message_content = True
        # The client otherwise waits two seconds for further guilds.
        self.client = await self.enterAsyncContext(discord.Client(intents=intents, guild_ready_timeout=0.3))
        await self.client.login(TOKEN)

    async def connect(self):
        events = [self.client.wait_for(event, timeout=60) for event in ("guild_available", "ready")]
        self.connection = asyncio.create_task(self.client.connect(reconnect=False))
        guild, _ = await asyncio.gather(*events)
        return guild, guild.get_channel(GENERAL)

    async def causing(self, event, call):
        seen, result = await asyncio.gather(self.client.wait_for(event, timeout=60), call)
        return result, seen

    async def refused(self, call, kind, code):
        with self.assertRaises(kind) as caught:
            await call
        self.assertEqual(caught.exception.code, code)

    async def test_messages_and_threads(self):
        guild, general = await self.connect()
        self.assertEqual((len(guild.members), len(guild.text_channels), len(guild.threads)), (10, 7, 1))
        self.assertTrue(guild.chunked and guild.me.guild_permissions.ban_members)

        embed = discord.Embed(title="Report", timestamp=discord.utils.utcnow()).add_field(name="Open", value=3)
        file = discord.File(io.BytesIO(b"a,b\n"), "report.csv")
        sent, seen = await self.causing("message", general.send("Weekly", embed=embed, file=file))
        self.assertEqual((seen.id, seen.author, seen.embeds[0].fields[0].value), (sent.id, guild.me, "3"))
        self.assertEqual(await sent.attachments[0].read(), b"a,b\n")
        reply = await sent.reply("Noted", view=discord.ui.View().add_item(discord.ui.Button(label="OK")))
        self.assertEqual(item("messages", reply.id)["reply_to"], str(sent.id))
        await self.causing("message_edit", sent.edit(content="Monthly"))
        await self.causing("reaction_add", sent.add_reaction("✅"))
        await sent.pin()
        self.assertEqual([pin.content async for pin in general.pins(limit=1)], ["Monthly"])

        thread, _ = await self.causing("thread_create", sent.create_thread(name="Follow-up"))
        await thread.leave()
        await thread.join()
        await thread.add_user(guild.get_member_named("dave"))
        await thread.edit(archived=True)
        self.assertEqual([one.name async for one in general.archived_threads()], ["Follow-up"])
        self.assertEqual(item("threads", thread.id)["members"], ["checkpoint-bot", "dave"])
        forum = guild.forums[0]
        post = await forum.create_thread(name="FAQ", content="Read me", applied_tags=forum.available_tags[1:2])
        self.assertEqual(item("threads", post.thread.id)["tags"], ["question"])

        since = discord.utils.utcnow() - datetime.timedelta(minutes=2)
        self.assertEqual(len(await general.purge(after=since)), 3)
        self.assertEqual(len(await general.purge(check=lambda message: "NITRO" in message.content)), 1)
        self.assertIsNone(item("messages", reply.id))

    async def test_moderation(self):
        guild, general = await self.connect()
        spammer, dave = guild.get_member_named("nitro_drops"), guild.get_member_named("dave")
        role, _ = await self.causing("guild_role_create", guild.create_role(name="Beta", colour=discord.Colour.red()))
        await dave.add_roles(role)
        await role.edit(position=2)
        await dave.edit(nick=None, roles=[role])
        member = item("members", f"{GUILD}:{dave.id}")
        self.assertEqual((member["roles"], member["nick"]), (["Beta"], None))
        hidden = {guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        hidden[guild.me] = discord.PermissionOverwrite(view_channel=True)
        channel = await guild.create_text_channel("beta", overwrites=hidden, category=general.category)
        await channel.set_permissions(role, view_channel=True)
        self.assertIn("Beta allow VIEW_CHANNEL", item("channels", channel.id)["overwrites"])
        self.assertEqual((await general.create_invite(max_uses=1)).max_uses, 1)

        self.assertEqual(item("messages", (await spammer.send("Last warning")).id)["recipient"], "nitro_drops")
        await self.causing("member_update", spammer.timeout(datetime.timedelta(minutes=5)))
        self.assertTrue(spammer.is_timed_out())
        await self.causing("member_ban", spammer.ban(reason="Scam"))
        self.assertEqual([ban.reason async for ban in guild.bans()], ["Scam", "Flooded every channel with invites"])
        entries = [entry async for entry in guild.audit_logs(limit=None)]
        self.assertEqual((entries[0].action, entries[0].user), (discord.AuditLogAction.ban, guild.me))
        self.assertTrue(all(entry.changes is not None for entry in entries))
        await self.refused(guild.owner.kick(), discord.Forbidden, 50013)

    async def test_paging_gives_every_record_once(self):
        users = [{"id": str(5000 + n), "username": f"user{n}"} for n in range(1005)]
        state = {
            "members": {str(GUILD): [{"user": user} for user in users]},
            "messages": {str(GENERAL): [{"content": str(n), "minutes_ago": (230 - n) / 1000} for n in range(230)]},
        }
        twin.seed({"extends": "small-server", "state": state})
        guild, general = await self.connect()
        self.assertEqual(len({member.id async for member in guild.fetch_members(limit=None)}), 1015)
        self.assertEqual(len(await guild.chunk()), 1015)
        newest = [message.content async for message in general.history(limit=230)]
        self.assertEqual(newest, [str(n) for n in reversed(range(230))])
        oldest = [message.content async for message in general.history(limit=None, oldest_first=True)]
        self.assertEqual(oldest[-230:], newest[::-1])

    async def test_commands_and_webhooks(self):
        tree = discord.app_commands.CommandTree(self.client)

        @tree.command(description="Answers")
        async def ping(interaction: discord.Interaction, to: str, times: int = 1):
            await interaction.response.send_message(to * times)

        self.assertEqual([command.name for command in await tree.sync()], ["ping"])
        self.assertEqual(twin.items("commands")[0]["options"], ["to", "times"])
        url = os.environ["DISCORD_WEBHOOK_URL"]
        sent = await discord.Webhook.from_url(url, client=self.client).send("async", wait=True)
        await sent.edit(content="edited")
        discord.SyncWebhook.from_url(url).send("sync", file=discord.File(io.BytesIO(b"x"), "x.txt"))
        posted = [(one["content"], one["attachments"]) for one in twin.items("messages")[-2:]]
        self.assertEqual(posted, [("edited", []), ("sync", ["x.txt"])])

    async def test_errors_and_faults(self):
        general = self.client.get_partial_messageable(GENERAL)
        await self.refused(self.client.fetch_channel(1), discord.NotFound, 10003)
        await self.refused(self.client.fetch_channel(STAFF), discord.Forbidden, 50001)
        with self.assertRaisesRegex(discord.HTTPException, "In content: Must be 2000 or fewer"):
            await general.send("x" * 2001)
        with self.assertRaisesRegex(discord.HTTPException, "does not support"):
            await self.client.fetch_premium_sticker_packs()

        twin.faults({"fail": [{"status": 429, "times": 1}]})
        await general.send("after the wait")
        self.assertEqual([call["status"] for call in twin.trace()[-3:]], [400, 429, 200])
        twin.faults({"fail": [{"status": 503}]})
        await self.refused(general.send("x"), discord.DiscordServerError, 0)
        twin.faults({"fail": [], "permissions_denied": True, "strict_auth": True})
        await self.refused(general.send("x"), discord.Forbidden, 50013)
        async with discord.Client(intents=discord.Intents.none()) as other:
            with self.assertRaises(discord.LoginFailure):
                await other.login("another")


unittest.main()
