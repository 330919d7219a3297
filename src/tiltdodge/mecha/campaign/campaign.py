"""A campaign, and all that can be done to it. Every front end goes through here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import msgspec

from tiltdodge.core.rulebook import Rulebook
from tiltdodge.core.scenario import Scenario
from tiltdodge.dice.secret import SecretRoller, new_secret, roll
from tiltdodge.errors import IllegalOrderError, InputError
from tiltdodge.files.reading import convert
from tiltdodge.files.rule_sets import Row, TableEdit, adjust
from tiltdodge.games import game_named
from tiltdodge.mecha.campaign import (
    debriefing,
    deployment,
    downtime,
    levels,
    sheets,
    stories,
    views,
)
from tiltdodge.mecha.campaign.debriefing import Debriefing
from tiltdodge.mecha.campaign.history import CAMPAIGN, EDIT, LEVEL, CampaignFile
from tiltdodge.mecha.campaign.records import Deployment, Entry, Machine, Rules, Settings, new_id
from tiltdodge.mecha.campaign.roster import RULES, Roster
from tiltdodge.mecha.content.rulebooks import declared, load_rulebook
from tiltdodge.mecha.content.scenario import MechaScenario
from tiltdodge.mecha.engine.pilot import STATS
from tiltdodge.mecha.engine.specs import PilotSpec
from tiltdodge.mecha.table.aftermath import FATES
from tiltdodge.mecha.table.veterans import Finished
from tiltdodge.names import fold, pick, tidy
from tiltdodge.table.sight import GM, Viewer
from tiltdodge.table.store import Store
from tiltdodge.table.table import Table

Seen = str | None


def roll_up(name: str = "", seed: int | None = None) -> PilotSpec:
    """A new character's sheet, which is in no campaign yet."""
    return sheets.roll_up(SecretRoller(new_secret(seed)), name)


class Campaign(CampaignFile):
    """A character is named by id, name or callsign, and a machine by id, name or its pilot's."""

    @classmethod
    def create(
        cls,
        path: str | Path | None = None,
        name: str = "",
        scenario: Scenario | None = None,
        side: str = "",
        rules: str | list[str] | None = None,
        story: str = "",
    ) -> Self:
        """In a new file or in memory: empty, or with one side of a scenario and its rules.

        Or it is the bundled campaign called `story`, with its characters and its missions.
        """
        source = None if scenario is None else deployment.mecha_scenario(scenario)
        told = stories.load(story) if story else None
        if told:
            name, rules = name or told.title, rules or told.rules
        book = source.field.book if source and not rules else load_rulebook(rules or "classic")
        settings = Settings(name=tidy(name or (Path(path).stem if path else "Campaign")))
        state = {
            "settings": msgspec.json.encode(settings),
            RULES: msgspec.json.encode(Rules(book=book)),
        }
        campaign = cls(Store.new(CAMPAIGN, state, game="mecha", sets=game_named("mecha").edition()))
        try:
            with campaign._change(None) as draft:
                draft.text = "Began the campaign"
                for blueprint in deployment.fighters(source, side) if source else []:
                    character = sheets.character_from(draft.roster, blueprint)
                    if blueprint.mecha.person is None:
                        sheets.machine_from(draft.roster, blueprint).pilot = character.sheet.id
                if told:
                    stories.begin(draft.roster, told)
                _try_out(draft.roster)
            if path is not None:
                campaign.store.move_to(Path(path))
        except BaseException:
            campaign.close()
            raise
        return campaign

    def status(self, viewer: Viewer = GM) -> views.CampaignStatus:
        with self._read() as roster:
            return views.status(roster, viewer, self.store.stamp())

    def sheet(self, character: str, viewer: Viewer = GM) -> views.SheetView:
        """With each total and its workings. A player may read only their own."""
        with self._read() as roster:
            found = roster.character(character)
            if not views.owns(viewer, found):
                raise IllegalOrderError("That is not your character.")
            return views.sheet(roster, found)

    def machine(self, machine: str) -> Machine:
        """For the GM: all that is kept of it."""
        with self._read() as roster:
            return roster.machine(machine)

    def journal(self) -> list[Entry]:
        with self._read() as roster:
            return roster.journal()

    def portraits(self) -> dict[str, str]:
        """By character's id."""
        with self._read() as roster:
            return {id: roster.portrait(id) for id in roster.characters}

    def deployments(self) -> list[Deployment]:
        """For the GM: the missions under way, the oldest first."""
        with self.session():
            stored = self.store.state("deployment ").values()
        missions = (msgspec.json.decode(each, type=Deployment) for each in stored)
        return sorted(missions, key=lambda mission: mission.place)

    def has_mission(self, fight: str) -> bool:
        """Whether the fight of this id is under way, or in the journal."""
        with self.session():
            return any(self.store.value(f"{kind} {fight}") for kind in ("deployment", "journal"))

    def rulebook(self) -> Rulebook:
        with self._read() as roster:
            return roster.book

    def add_character(
        self,
        sheet: PilotSpec | Mapping[str, Any],
        model: str = "",
        seen: Seen = None,
        to_check: Mapping[str, list[str]] = {},
    ) -> str:
        """With `model`, they get a new machine from the hangar. Returns their id."""
        with self._change(seen) as draft:
            character = sheets.enlist(draft.roster, convert(msgspec.to_builtins(sheet), PilotSpec))
            character.to_check = {title: lines for title, lines in to_check.items() if lines}
            if model:
                sheets.new_machine(draft.roster, model).pilot = character.sheet.id
            draft.text = f"Added {character.sheet.name}"
            return character.sheet.id

    def edit_character(
        self, character: str, changes: Mapping[str, Any], by: Viewer = GM, seen: Seen = None
    ) -> None:
        """Replace some keys of a sheet. None takes one away, so that a total is derived again."""
        with self._change(seen, by, character) as draft:
            found = draft.roster.character(character)
            old = views.sheet(draft.roster, found).sheet
            new = sheets.edited(old, changes)
            if not by.gm and new.player != old.player:
                raise IllegalOrderError("Only the GM can give a character to another player.")
            sheets.settle(draft.roster, found, new)
            if new.level != old.level:
                sheets.count_from_level(draft.roster, found)
            draft.kind, draft.text = EDIT, f"Edited {old.name}'s sheet"
            draft.details = sheets.differences(old, views.sheet(draft.roster, found).sheet)

    def state_total(
        self, character: str, stat: str, value: object, on_foot: bool = False, by: Viewer = GM
    ) -> None:
        """Override one total, in their own machine or on foot. With None it is derived again."""
        with self.session(write=True), self._read() as roster:
            found = roster.character(character)
            seat = None if on_foot else roster.machine_of(found)
            changes = sheets.stating(found.sheet, seat, pick(stat, STATS, "total"), value)
            self.edit_character(character, changes, by)

    def mark_checked(self, character: str, by: Viewer = GM) -> None:
        """Drop the list of what was guessed or left unread."""
        with self._change(None, by, character) as draft:
            found = draft.roster.character(character)
            found.to_check, draft.text = {}, f"Checked {found.sheet.name}'s sheet"

    def remove_character(self, character: str, seen: Seen = None) -> None:
        with self._change(seen, about=character) as draft:
            found = draft.roster.character(character)
            sheets.assign(draft.roster, found, None)
            draft.roster.set_portrait(found.sheet.id, "")
            del draft.roster.characters[found.sheet.id]
            draft.text = f"Removed {found.sheet.name}"

    def set_fate(self, character: str, fate: str, seen: Seen = None) -> None:
        """To make someone fit also heals them, and renews their armor and their own ammunition."""
        with self._change(seen, about=character) as draft:
            found = draft.roster.character(character)
            found.fate = FATES[pick(fate, FATES, "fate")]
            if found.fate == "fit":
                found.sheet.wear = None
            elif not found.present:
                sheets.assign(draft.roster, found, None)
            draft.text = f"{found.sheet.name} is {found.fate}"

    def next_level(self, character: str) -> levels.NewLevel:
        """What it would change."""
        with self._read() as roster:
            return levels.preview(roster, roster.character(character))

    def level_up(
        self, character: str, face: int | None = None, by: Viewer = GM, seen: Seen = None
    ) -> levels.NewLevel:
        """`face` is that of a physical die for hit points. A GM may give a level unearned."""
        if face is not None and not 1 <= face <= levels.HIT_DIE:
            raise InputError(f"hit points are rolled on a D6, which cannot show {face}")
        with self._change(seen, by, character) as draft:
            found = draft.roster.character(character)
            if not by.gm and not levels.has_earned(draft.roster.book, found):
                raise IllegalOrderError(f"{found.sheet.name} has not earned a new level yet.")
            taken = levels.take(draft.roster, found, face or roll(f"1D{levels.HIT_DIE}").value)
            draft.kind, draft.text = LEVEL, f"{found.sheet.name} reached level {taken.level}"
            draft.details = taken.in_words()
            return taken

    def add_machine(self, model: str, name: str = "", pilot: str = "", seen: Seen = None) -> str:
        """A new one from the hangar. Returns its id."""
        with self._change(seen) as draft:
            machine = sheets.new_machine(draft.roster, model, name)
            if pilot:
                sheets.assign(draft.roster, draft.roster.character(pilot), machine)
            draft.text = f"Added {machine.name}"
            return machine.id

    def edit_machine(self, machine: str, changes: Mapping[str, Any], seen: Seen = None) -> None:
        """Replace its `name`, `age`, `traits` or `wear`, or for a new loadout its `mecha`."""
        with self._change(seen) as draft:
            old = draft.roster.machine(machine)
            keys = ("name", "age", "traits", "wear", "mecha")
            new = sheets.edited(old, {pick(key, keys, "key"): v for key, v in changes.items()})
            sheets.settle_machine(draft.roster, new)
            draft.text, draft.details = f"Edited {old.name}", sheets.differences(old, new)

    def remove_machine(self, machine: str, seen: Seen = None) -> None:
        with self._change(seen) as draft:
            found = draft.roster.machine(machine)
            draft.roster.lose(found)
            draft.text = f"Removed {found.name}"

    def assign(self, character: str, machine: str | None, seen: Seen = None) -> None:
        with self._change(seen) as draft:
            found = draft.roster.character(character)
            given = draft.roster.machine(machine) if machine else None
            sheets.assign(draft.roster, found, given)
            draft.text = f"Gave {found.sheet.name} {given.name if given else 'no machine'}"

    def scenario_for(
        self, scenario: Scenario, side: str, crew: deployment.Crew | None = None
    ) -> MechaScenario:
        """The scenario as `deploy` would fight it, to simulate or look over. See its `notes`."""
        with self._read() as roster:
            return deployment.deploy(roster, deployment.mecha_scenario(scenario), side, crew)

    def deploy(
        self,
        scenario: Scenario,
        side: str,
        path: str | Path | None = None,
        crew: deployment.Crew | None = None,
        seed: int | None = None,
        seen: Seen = None,
    ) -> Table:
        """Start a fight in which the `crew`, by default all who are fit, replace that side."""
        with self._change(seen) as draft:
            table = Table.create(self.scenario_for(scenario, side, crew), path, seed)
            going = [character for character, _ in deployment.seats(draft.roster, crew)]
            draft.roster.deployments[table.id] = Deployment(
                fight=table.id,
                title=scenario.title,
                file=Path(path).name if path else "",
                characters=[character.sheet.id for character in going],
                place=self.store.next_id(),
            )
            draft.text = f"Deployed to {scenario.title}"
            draft.details = [character.sheet.name for character in going]
        return table

    def call_off(self, fight: str, seen: Seen = None) -> None:
        """Stop waiting for the fight of this id to be debriefed."""
        with self._change(seen) as draft:
            if (dropped := draft.roster.deployments.pop(fight, None)) is None:
                raise IllegalOrderError("No such mission is under way.")
            draft.text = f"Called off {dropped.title}"

    def skip_mission(self, seen: Seen = None) -> None:
        """Drop the next of those that are planned."""
        with self._change(seen) as draft:
            if not draft.roster.settings.ahead:
                raise IllegalOrderError("No mission is planned.")
            draft.text = f"Skipped {draft.roster.settings.ahead.pop(0).title}"

    def preview(self, finished: Table) -> Debriefing:
        """What a debriefing proposes. Change it as you like, and hand it to `debrief`."""
        with self._read() as roster:
            return debriefing.propose(roster, Finished(finished))

    def debrief(
        self, finished: Table, edited: Debriefing | None = None, seen: Seen = None
    ) -> Debriefing:
        """Bring back all of a fight's results, or none. A second time is refused."""
        with self._change(seen) as draft:
            done = debriefing.apply(draft.roster, Finished(finished), edited)
            draft.text = f"Debriefed {done.title}"
            return done

    def repair(
        self,
        machine: str | None = None,
        part: str | None = None,
        amount: int | None = None,
        seen: Seen = None,
    ) -> list[str]:
        """Every machine or one; in whole, or one part or fault; fully, or by so much M.D.C."""
        return self._order(machine, False, part, amount, seen)

    def rearm(
        self,
        machine: str | None = None,
        weapon: str | None = None,
        amount: int | None = None,
        seen: Seen = None,
    ) -> list[str]:
        return self._order(machine, True, weapon, amount, seen)

    def move_job(self, number: int, to: int | None, seen: Seen = None) -> None:
        """Move a job of the queue, which counts from 0. To None, it is dropped."""
        with self._change(seen) as draft:
            queue = draft.roster.settings.queue
            if not 0 <= number < len(queue):
                raise IllegalOrderError("There is no such job in the queue.")
            job = queue.pop(number)
            if to is not None:
                queue.insert(max(0, to), job)
            verb = "Dropped" if to is None else "Moved"
            draft.text = f"{verb} the job {downtime.described(draft.roster, job)}"

    def advance(self, days: int, seen: Seen = None) -> list[str]:
        """Move the date on: the queue is worked through, and wounds heal."""
        with self._change(seen) as draft:
            draft.details = downtime.advance(draft.roster, days)
            draft.text = f"Advanced to {draft.roster.settings.date}"
            return draft.details

    def configure(self, changes: Mapping[str, Any], seen: Seen = None) -> None:
        """Set the `name`, `date`, `uses_stores`, `uses_time`, or some of the `stores`."""
        with self._change(seen) as draft:
            old = draft.roster.settings
            keys = ("name", "date", "uses_stores", "uses_time", "stores")
            new = sheets.edited(old, {pick(key, keys, "key"): v for key, v in changes.items()})
            new.name = tidy(new.name)
            new.stores = old.stores | {fold(tidy(name)): n for name, n in new.stores.items()}
            draft.roster.settings = new
            draft.text, draft.details = "Changed the settings", sheets.differences(old, new)

    def set_rules(self, rules: str | list[str], seen: Seen = None) -> None:
        """Sets or a house-rules file, for the sheets' totals and the campaign's tables."""
        with self._change(seen) as draft:
            draft.roster.book = load_rulebook(rules)
            draft.text = f"Took up the rules {draft.roster.book.name}"
            _try_out(draft.roster)

    def set_table(self, name: str, rows: Iterable[Row], seen: Seen = None) -> None:
        """Replace `experience`, `levels`, `repairs`, `healing`, `mecha_training` or another."""
        with self._change(seen) as draft:
            adjust(draft.roster.book, declared(), {}, {name: TableEdit(rows=list(rows))})
            draft.text = f"Replaced the table {name}"
            _try_out(draft.roster)

    def write(self, title: str, text: str = "", entry: str = "", seen: Seen = None) -> str:
        """Add to the journal, which players can read, or reword an `entry`. Returns its id."""
        with self._change(seen) as draft:
            roster, title = draft.roster, tidy(title)
            written = roster.entry(entry) if entry else roster.new_entry(new_id(), title, text)
            if written is None:
                raise IllegalOrderError("That entry is no longer in the journal.")
            written.title, written.text = title, text
            draft.text = f"Wrote in the journal: {title}"
            return written.id

    def _order(
        self, machine: str | None, rearm: bool, name: str | None, amount: int | None, seen: Seen
    ) -> list[str]:
        with self._change(seen) as draft:
            roster = draft.roster
            chosen = [roster.machine(machine)] if machine else list(roster.machines.values())
            draft.details = downtime.order(roster, chosen, rearm, name, amount)
            whose = chosen[0].name if machine else "every machine"
            draft.text = f"{'Rearming' if rearm else 'Repairs'} for {whose}"
            return draft.details


def _try_out(roster: Roster) -> None:
    """Rules that could not read the roster, or their own tables, are refused."""
    for character in roster.characters.values():
        views.sheet(roster, character)
    views.status(roster, GM, "")
    downtime.check_tables(roster.book)
    debriefing.experience_table(roster.book)
