"""The real bot, against simcord's simulated Discord. Nothing here uses the network."""

import asyncio
import itertools
import re
import shutil
from pathlib import Path

import discord
import pytest
import simcord
import tomlkit

import rig
from tiltdodge import InputError, Table
from tiltdodge.cli.commands.discord import TOKEN, run_bot
from tiltdodge.dice.secret import new_secret
from tiltdodge.discord.client import Bot
from tiltdodge.discord.commands import create_bot
from tiltdodge.discord.host import Host
from tiltdodge.discord.seats import Seats
from tiltdodge.render.verify import verify_posts
from tiltdodge.table import commitments, handover

NASTY = "[/b]@everyone <script>"
# A pilot who cannot miss, once the rules let only the total count.
SURE = {"strike": 30, "weapons": [rig.CANNON, rig.MISSILES]}


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    seeds = itertools.count()
    monkeypatch.setattr(commitments, "new_secret", lambda seed=None: new_secret(next(seeds)))


class Server:
    def __init__(self, env, folder):
        self.env, self.folder = env, folder
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("fight")
        role = self.guild.create_role("GMs", permissions=discord.Permissions(manage_messages=True))
        self.gm = self.guild.add_member(env.create_user("gina"), roles=[role])
        self.other_gm = self.guild.add_member(env.create_user("otto"), roles=[role])
        self.kim = self.guild.add_member(env.create_user("kimberly"))
        self.stranger = self.guild.add_member(env.create_user("sam"))

    async def begin(self, rules="classic", **units):
        ash = SURE | {"player": "kim", "initiative": 100}
        units = {"ash": ash, "pod": SURE | {"initiative": 50}} | units
        data = rig.scenario_data(rules, {"miss_on": "total"}, **units)
        (self.folder / "duel.toml").write_text(tomlkit.dumps(data))
        await self.ask(self.gm, "start", scenario="duel.toml")
        await self.ask(self.kim, "join", unit="ash")

    async def ask(self, member, command, /, **options):
        return self.read(await member.slash(self.channel, command, **options))

    async def press(self, member, message, label):
        return self.read(await member.click(message, label=label))

    async def ash_is_attacked(self):
        await self.ask(self.kim, "order", text="pass")
        await self.ask(self.gm, "order", text="Pod fire cannon at Ash")
        return self.public()[-1]

    def read(self, result):
        self.replies = list({m.id: m for m in [result.response, *result.followups] if m}.values())
        assert self.replies and all(message.ephemeral for message in self.replies)
        return "\n".join(message.content for message in self.replies)

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral]

    def said(self):
        return "\n".join(message.content for message in self.public())

    def table(self, name="duel-1.fight"):
        return Table.open(self.folder / name)


def labels(message):
    return [button.label for row in message.components for button in row.children]


def code_for(table):
    return handover.invitation(table, "").rpartition("code:")[2]


def on_discord(test):
    def run(tmp_path):
        async def main():
            async with simcord.run(create_bot(tmp_path), settle_timeout=120) as env:
                await test(Server(env, tmp_path))
                assert not env.errors

        asyncio.run(main())

    return run


@on_discord
async def test_a_fight_from_start_to_victory_and_verified_dice(server):
    await server.begin(pod=SURE | {"initiative": 50, "parts": {"main body": 25}})
    assert "Dice hash" in server.said() and "Waiting for kim" in server.said()
    asked = await server.ash_is_attacked()
    assert asked.content.endswith(f"<@{server.kim.id}>") and "dodge (1 action)" in labels(asked)
    await server.press(server.kim, asked, "none")
    assert "Ash makes no defense" in server.said()
    await server.ask(server.kim, "order", text="fire 4 missiles at Pod")
    assert labels(server.public()[-1]) == ["Answer in private"]
    await server.press(server.gm, server.public()[-1], "Answer in private")
    await server.press(server.gm, server.replies[-1], "none")
    assert "Victory for Skull" in server.said()
    assert "Only the GM" in await server.ask(server.kim, "reveal")
    await server.ask(server.gm, "reveal")
    verdict = verify_posts(server.said())
    assert (verdict.ok, verdict.checked) == (True, 6)


@on_discord
async def test_buttons_work_after_a_restart(server):
    await server.begin()
    asked = await server.ash_is_attacked()
    await server.env.restart_bot(create_bot(server.folder))
    await server.press(server.kim, asked, "dodge (1 action)")
    assert "Ash dodges" in server.said() and server.said().count("Pod fires cannon at Ash.") == 1


@on_discord
async def test_case_22_a_second_press_is_stale_and_costs_nothing(server):
    await server.begin()
    asked = await server.ash_is_attacked()
    await server.press(server.kim, asked, "dodge (1 action)")
    assert "stale" in await server.press(server.kim, asked, "dodge (1 action)")
    await server.ask(server.gm, "order", text="now Pod fire cannon at Ash")
    assert "stale" in await server.press(server.kim, asked, "dodge (1 action)")
    assert rig.unit(server.table(), "Ash").actions == 2


@on_discord
async def test_a_button_of_an_earlier_fight_is_stale(server):
    await server.begin()
    asked = await server.ash_is_attacked()
    assert "Only the GM" in await server.ask(server.kim, "end")
    await server.ask(server.gm, "end")
    await server.begin()
    await server.ash_is_attacked()
    assert "stale" in await server.press(server.kim, asked, "none")


@on_discord
async def test_a_strangers_press_is_refused_and_the_gms_is_not(server):
    await server.begin()
    asked = await server.ash_is_attacked()
    before = server.said()
    assert "Only the unit's player" in await server.press(server.stranger, asked, "none")
    assert "Only the unit's player" in await server.press(server.other_gm, asked, "none")
    assert "/join" in await server.ask(server.stranger, "order", text="none")
    assert server.said() == before and server.table().status().waiting is not None
    await server.press(server.gm, asked, "none")
    assert server.table().status().waiting is None


@on_discord
async def test_cases_14_15_16_secrets_are_only_in_the_gms_private_replies(server):
    await server.begin(ghost=SURE | {"hidden": True, "parts": {"main body": 7333}})
    await server.ask(server.kim, "order", text="pass")
    await server.ask(server.gm, "order", text="pass")
    assert "Ghost fires" in await server.ask(server.gm, "order", text="fire cannon at Ash")
    seen = [await server.press(server.kim, server.public()[-1], "none")]
    assert "An unseen attacker attacks Ash" in server.said()
    for member in (server.kim, server.stranger):
        seen.append(await server.ask(member, "status"))
        for command, option in (("order", "text"), ("join", "unit"), ("standing", "unit")):
            for typed in ("", "g", "fire cannon at "):
                seen.append(str(await member.autocomplete(server.channel, command, option, typed)))
    for command, option in (("order", "text"), ("odds", "attack")):
        hidden = await server.ask(server.kim, command, **{option: "Ash fire cannon at Ghost"})
        absent = await server.ask(server.kim, command, **{option: "Ash fire cannon at Ghoul"})
        assert hidden == absent.replace("Ghoul", "Ghost")
    await server.ask(server.gm, "order", text="now Pod fire cannon at Ghost")
    assert server.replies[-1].components and not server.public()[-1].components
    assert not re.search(r"Ghost|/7333", "".join(seen) + server.said())
    assert "7333/7333" in await server.ask(server.gm, "status")


@on_discord
async def test_case_20_standing_orders_are_read_back_and_cited(server):
    await server.begin("frontiers")
    said = await server.ask(server.kim, "standing", text="if 4+ missiles: shoot; else dodge")
    assert "If the volley has at least 4 missiles: shoot." in said
    assert "Otherwise: dodge." in await server.ask(server.kim, "standing")
    assert not (await server.ash_is_attacked()).components
    assert "Ash follows a standing order: dodge" in server.said()
    assert "no standing orders" in await server.ask(server.kim, "standing", text="clear")


@on_discord
async def test_a_melees_orders_go_in_by_a_form(server):
    await server.begin(pod={"bot": True, "weapons": [], "parts": {"main body": 9000}})
    for post, expected in (
        ("Only a story.", "```\nOnly a story"),
        ("1-4. pass", "4\\. pass"),
    ):
        form = await server.kim.slash(server.channel, "orders")
        assert "Ash, melee 1" in str(form.modal)
        assert expected in server.read(await server.kim.submit_modal(form, {"post": post}))
    assert server.table().status().moment == "Melee 2"
    assert "/join" in await server.ask(server.stranger, "orders")


@on_discord
async def test_an_open_form_outlives_a_restart(server):
    await server.begin()
    form = await server.kim.slash(server.channel, "orders", unit="ash")
    await server.env.restart_bot(create_bot(server.folder))
    assert "1\\. pass" in server.read(await server.kim.submit_modal(form, {"post": "1. pass"}))


@on_discord
async def test_the_gm_reads_a_doubtful_line_with_one_click_and_calls_time(server):
    await server.begin(pod={"bot": True, "weapons": [], "parts": {"main body": 9000}})
    form = await server.kim.slash(server.channel, "orders")
    await server.kim.submit_modal(form, {"post": "1. Shoot Pod"})
    assert "Waiting for the GM" in server.public()[-1].content
    assert "Only the GM" in await server.ask(server.kim, "read")
    assert "With which weapon" in await server.ask(server.gm, "read")
    listing = server.replies[-1]
    await server.press(server.gm, listing, "1. fire cannon at Pod")
    assert "Ash fires cannon at Pod" in server.said()
    assert "stale" in await server.press(server.gm, listing, "1. Leave it out")
    await server.ask(server.gm, "terms", deadline="2 days")
    assert "are due by" in server.public()[-1].content
    assert "not due until" in await server.ask(server.gm, "go")
    await server.ask(server.gm, "terms", deadline="none")
    assert "A bot acts for Ash" in await server.ask(server.gm, "go")


@on_discord
async def test_steps_made_elsewhere_reach_the_channel_once(server):
    await server.begin()
    with server.table() as table:
        table.do("Ash pass")
    for _ in range(2):
        await server.env.advance_time(6)
    assert server.said().count("Ash passes") == 1


@on_discord
async def test_a_button_does_not_answer_another_question_with_its_number(server):
    await server.begin()
    await server.ask(server.kim, "order", text="pass")
    file = server.folder / "duel-1.fight"
    backup = file.read_bytes()
    await server.ask(server.gm, "order", text="Pod fire cannon at Ash")
    asked = server.public()[-1]
    file.write_bytes(backup)
    await server.ask(server.gm, "order", text="Pod fire 2 missiles at Ash")
    assert "stale" in await server.press(server.kim, asked, "dodge (1 action)")
    assert server.table().status().waiting.id == 1


@on_discord
async def test_undo_is_the_gms_and_posts_a_correction(server):
    await server.begin()
    await server.ask(server.kim, "order", text="pass")
    assert "Only the GM" in await server.ask(server.kim, "undo")
    assert "Took back: Ash pass" in await server.ask(server.gm, "undo")
    assert "**Correction**\nTaken back: Ash passes" in server.public()[-1].content


@on_discord
async def test_odds_and_autocomplete(server):
    await server.begin()
    offered = await server.kim.autocomplete(server.channel, "order", "text", "cannon")
    assert offered[0]["value"] == "Ash fire cannon at Pod"
    assert "100" in await server.ask(server.kim, "odds", attack=offered[0]["value"])
    await server.ash_is_attacked()
    assert "dodge" in await server.ask(server.kim, "odds")
    offered = await server.gm.autocomplete(server.channel, "start", "scenario", "first")
    assert [choice["value"] for choice in offered] == ["first-contact"]


@on_discord
async def test_cases_23_24_thirty_units_and_a_hostile_name(server):
    await server.begin(pod={"count": 28})
    await server.ask(server.gm, "order", text=f"add Battle Pod to Raiders as {NASTY}")
    await server.ask(server.gm, "order", text="unmask all")
    await server.ask(server.gm, "post")
    status = await server.ask(server.gm, "status")
    assert len(server.replies) > 1 and status.count("M.D.C.") == 30
    for message in [*server.replies, *server.public()]:
        assert len(message.content) <= 2000 and message.content.count("**") % 2 == 0
        assert "@everyone" not in message.content
    assert NASTY in server.said().replace("\\", "").replace("\u200b", "")
    sent = [r.json for r in server.env.http_requests if r.path.endswith("/messages")]
    assert sent and all(body["allowed_mentions"]["parse"] == [] for body in sent)


@on_discord
async def test_who_may_join_what(server):
    await server.ask(server.gm, "start", scenario="first-contact", rules="perfect, airframe")
    assert "no free unit" in await server.ask(server.stranger, "join", unit="Pod 1")
    assert "plays Ash" in await server.ask(server.kim, "join", unit="Ash")
    assert "no free unit" in await server.ask(server.stranger, "join", unit="Ash")
    assert "Only the GM" in await server.ask(
        server.kim, "join", unit="Wren", member=server.stranger
    )
    await server.ask(server.gm, "join", unit="Ash", member=server.stranger)
    assert "no unit" in await server.ask(server.kim, "standing", text="dodge")
    assert "dodge" in await server.ask(server.stranger, "standing", text="dodge")


@on_discord
async def test_each_channel_or_thread_has_one_fight_of_its_own(server):
    await server.begin()
    assert "already" in await server.ask(server.gm, "start", scenario="first-contact")
    parent = server.env.bot.get_channel(server.channel.id)
    await parent.create_thread(name="skirmish", type=discord.ChannelType.public_thread)
    await server.env.settle()
    first, server.channel = server.channel, server.channel.threads[0]
    assert "no fight here" in await server.ask(server.kim, "status")
    for source in ("duel-1.fight", "../duel.toml"):
        assert "there is no" in await server.ask(server.other_gm, "start", scenario=source)
    await server.ask(server.other_gm, "start", scenario="first-contact")
    assert "First contact" in server.said()
    server.channel = first
    assert "First contact" not in server.said() + await server.ask(server.kim, "status")


@on_discord
async def test_a_saved_fight_is_shared_with_the_other_front_ends(server):
    table = rig.table(path=server.folder / "web.fight", ash={"player": "kim"})
    await server.ask(server.gm, "start", scenario="web.fight", code=code_for(table))
    table.do("Ash pass")
    await server.ask(server.gm, "post")
    assert "Ash passes" in server.said()
    await server.ask(server.gm, "order", text="Pod pass")
    assert "Pod passes" in rig.told(table)
    (server.folder / "web.fight").unlink()
    assert str(server.folder) not in await server.ask(server.kim, "status")


@on_discord
async def test_a_saved_fight_is_handed_over_by_its_gm_once(server):
    table = rig.table(path=server.folder / "web.fight")
    offered = await server.other_gm.autocomplete(server.channel, "start", "scenario", "")
    assert "first-contact" in str(offered) and "web.fight" not in str(offered)
    replaced, code = code_for(table), code_for(table)
    for tried in ({}, {"code": "0" * 16}, {"code": replaced}):
        refusal = await server.ask(server.other_gm, "start", scenario="web.fight", **tried)
        assert "handover" in refusal and not server.public()
    start = {"scenario": "web.fight", "code": code}
    assert "there is no side" in await server.ask(server.gm, "start", side="Zzz", **start)
    assert "You are the GM" in await server.ask(server.gm, "start", **start)
    await server.ask(server.gm, "end")
    assert "handover" in await server.ask(server.other_gm, "start", **start)
    assert "You are the GM" in await server.ask(server.gm, "start", scenario="web.fight")


@on_discord
async def test_seats_do_not_pass_to_another_fight_of_the_same_name(server):
    await server.begin()
    (server.folder / "duel-1.fight").unlink()
    rig.table(path=server.folder / "duel-1.fight", ash={"player": "kim"}).close()
    for member in (server.gm, server.kim):
        assert "replaced" in await server.ask(member, "status")
    await server.ask(server.gm, "end")
    assert "handover" in await server.ask(server.gm, "start", scenario="duel-1.fight")


def test_seats_taken_in_format_1_stay_with_their_fight(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "saves/format-1-perfect.fight", tmp_path / "old.fight")
    rig.table(path=tmp_path / "new.fight").close()
    host = Host(tmp_path)
    host.register.keep(Seats("old.fight", gm=7, channel=1))
    host.register.keep(Seats("new.fight", gm=7, channel=2))
    with host.sitting(1) as (table, seats):
        assert seats.gm == 7 and host.register.in_channel(1).id == table.id
    with pytest.raises(InputError, match="replaced"), host.sitting(2):
        pass


@on_discord
async def test_news_that_could_not_be_sent_is_sent_later(server):
    await server.begin()
    server.env.inject_error("POST", "/channels/*/messages", status=403)
    assert "could not post" in await server.ask(server.kim, "order", text="pass")
    await server.ask(server.gm, "post")
    assert server.said().count("Ash passes") == 1


@on_discord
async def test_a_fleet_plot_stays_out_of_the_channel(server):
    await server.ask(server.gm, "start", scenario="boarding-action")
    ship = server.table("boarding-action-1.fight").status().units[0].name
    await server.ask(server.kim, "join", unit=ship)
    await server.ask(server.kim, "order", text=f"plot {ship} P1+1")
    assert "P1" in await server.ask(server.kim, "status") and "P1" not in server.said()


def test_the_token_comes_from_the_environment_and_is_not_repeated(monkeypatch):
    def refuse(self, token, **options):
        raise discord.LoginFailure(token)

    monkeypatch.setattr(Bot, "run", refuse)
    monkeypatch.delenv(TOKEN, raising=False)
    with pytest.raises(InputError, match=TOKEN):
        run_bot()
    monkeypatch.setenv(TOKEN, "hunter2")
    with pytest.raises(InputError, match="did not accept") as caught:
        run_bot()
    assert "hunter2" not in str(caught.value)


@on_discord
async def test_speech_dice_and_checks_reach_the_channel_unless_they_are_secret(server):
    await server.begin()
    await server.ask(server.kim, "say", line="Cover me, @everyone")
    await server.ask(server.kim, "roll", dice="2d6 for luck")
    await server.ask(server.kim, "check", skill="piloting -20")
    own = await server.ask(server.kim, "check", skill="climbing 45%", secret=True)
    assert "Secret note: trap" in await server.ask(server.gm, "order", text="secret note trap")
    public = server.said()
    assert 'Ash says, "Cover me, @\u200beveryone"' in public and "on 2D6 for luck" in public
    assert "against 60%" in public and "trap" not in public and "45%" not in public + own


@on_discord
async def test_the_status_comes_with_a_picture_of_the_map(server):
    await server.begin(map={"size": [1000, 1000]})
    assert [file.filename for file in server.public()[0].attachments] == ["map.png"]
