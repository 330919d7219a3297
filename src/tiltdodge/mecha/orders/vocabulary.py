"""The plain English of players' orders. A word that is not here, or a name, makes a line doubtful.

So a word belongs among the fillers only if no order changes its meaning by losing it.
"""


def _phrases(text: str) -> list[str]:
    return [phrase.replace("_", " ") for phrase in text.split()]


FIRE = "fire"
VERBS = {
    FIRE: _phrases(
        """fire shoot launch attack strike hit blast hose hose_down unload unleash loose let_loose
        let_fly let_rip open_fire open_up return_fire light_up rake strafe pepper hammer pound nail
        zap snipe send put pump pour lob ripple ripple_fire squeeze_off snap_off pop_off fire_off
        rip_off cut_loose lay_into tear_into rip_into give use target gun_down take_out finish
        finish_off riddle drill plug smack slam deliver throw_a discharge trigger pull_the_trigger
        squeeze_the_trigger spend shoot_back fire_back have_it engage follow_up focus_fire
        concentrate_fire stitch tag go_after slash stab"""
    ),
    "transform": _phrases(
        """mechamorph mechamorphosis transformation morph convert reconfigure change_modes
        switch_modes"""
    ),
    "move": _phrases(
        """fly run walk sprint dash advance head_for head_to head_toward head_towards make_for
        head_over reposition relocate boost race hurry drive travel"""
    ),
    "close": _phrases(
        """close_in approach close_the_distance close_distance close_the_range close_range_with
        close_the_gap move_closer get_closer move_in"""
    ),
    "open": _phrases(
        """back_away back_off move_away pull_away get_away fly_away open_the_range open_range
        open_the_distance"""
    ),
    "withdraw": _phrases(
        """retreat flee bug_out leave_the_field leave_the_fight leave_the_battle rtb return_to_base
        get_out_of_here get_out_of_there withdraw_from_the_fight withdraw_from_combat
        withdraw_from_the_battle withdraw_from_the_field"""
    ),
    "eject": _phrases("bail bail_out punch_out hit_the_silk pull_the_ejection_handle"),
    "pass": _phrases("wait do_nothing skip no_action stand_by"),
    "tail": _phrases("get_on_the_tail_of get_behind"),
    "shake": _phrases("shake_off"),
    "pick": _phrases("pick_up scoop_up"),
    "evade": _phrases("take_evasive_action evasive_action evasive_maneuvers go_evasive"),
    "takeoff": _phrases("take_off lift_off"),
    "surrender": _phrases("give_up"),
}
"""Other ways to say the verb of a move."""

INFLECTED = {
    "switch": _phrases(
        """switch change shift go swap move_on switch_over switch_target switch_targets
        change_target change_targets shift_fire switch_fire retarget drop_into drop_to go_for
        turn_on turn_into"""
    ),
    "aim": _phrases("aim take_aim lock lock_on lock_onto line_up draw_a_bead sight_in"),
    "persist": _phrases("keep_firing keep_shooting keep_hitting keep_hosing keep_attacking"),
    "again": _phrases("repeat continue do_it_again"),
    "keep": _phrases("keep save reserve hold_back leave set_aside"),
    "defense": _phrases("dodge parry defend autododge roll"),
    "color": _phrases(
        """bank wheel pivot turn whirl swing_around swing_round come_around come_about raise level
        bring_up bring_around snarl grin growl curse swear yell shout scream smile laugh sigh
        grit_her_teeth grit_his_teeth grit_my_teeth take_a_breath take_a_deep_breath steady streak
        let roar thumb take make do perform execute attempt try proceed_to decide_to"""
    ),
    "dead": _phrases("die drop fall explode blow_up go_down"),
    "alive": _phrases("survive live"),
}
"""Verbs, which may also end in -s or -ing."""

FIXED = {
    "filler": _phrases(
        """the i i'll i'm she she'll he he'll we will shall is am are be gonna going_to want_to
        wants_to of this these that those just now also first next finally lastly immediately
        quickly promptly carefully calmly coolly hard fast straight right squarely directly quick
        nice good big single trusty own mode form configuration config action attack_action
        turn_action melee_action please ok okay still as well too standard normal regular aimed
        weapon ranged worth away_at mighty solid swift savage vicious sharply without_hesitation
        as_usual fox_2 fox_3 guided * ( ) [ ] ! ~"""
    ),
    "mine": _phrases("my her his our their"),
    "a": _phrases("a an"),
    "at": _phrases("at @ on onto into in against upon vs versus > -> => \u2192 for"),
    "to": _phrases("to toward towards back_to over_to"),
    "with": _phrases("with w/ using via"),
    "from": _phrases("from off"),
    "by": _phrases("by"),
    "its": _phrases("its 's"),
    "and": _phrases("and & + plus"),
    "comma": _phrases(", : - / |"),
    "then": _phrases("then ; . and_then after_that afterwards followed_by"),
    "else": _phrases("else or or_else otherwise failing_that fallback backup alternatively if_not"),
    "if": _phrases("if should in_case when"),
    "until": _phrases("until till til 'til"),
    "later": _phrases("next_turn last_turn is_next next_action last_action"),
    "already": _phrases("already by_then"),
    "instead": _phrases("instead"),
    "dead": _phrases("dead destroyed down gone killed toast scrap out_of_the_fight taken_out"),
    "alive": _phrases("alive standing still_up still_there still_moving not_dead"),
    "each": _phrases("each apiece"),
    "both": _phrases("both twin dual"),
    "x": _phrases("x \u00d7"),
    "times": _phrases("times"),
    "shot": _phrases("shot burst round_of_fire"),
    "shots": _phrases("shots bursts blasts_from attacks_with actions"),
    "volley": _phrases("volley salvo spread barrage"),
    "volleys": _phrases("volleys salvos salvoes"),
    "full volley": _phrases("full_volley full_salvo full_spread max_volley maximum_volley"),
    "called": _phrases("called_shot called_shots called called_strike"),
    "body": _phrases("center_mass centre_mass center_of_mass torso chest body main_body"),
    "meters": _phrases("m meters metres"),
    "again": _phrases("again same ditto another more once_more as_above as_before same_thing"),
    "it": _phrases("it it's him he's that's same_target same_one that_one the_target my_target"),
    "nearest": _phrases("nearest closest any"),
    "anyone": _phrases(
        """anyone anybody any_other whoever_is_nearest whoever_is_closest whoever's_closest
        whoever's_nearest whatever_is_closest whatever's_closest whatever_is_nearest next_nearest
        next_closest nearest_one closest_one nearest_target closest_target any_target"""
    ),
    "whichever": _phrases("whichever whoever whatever the_one which who"),
    "attacker": [
        *_phrases("my_attacker her_attacker his_attacker last_attacker"),
        *(
            f"{did} {whom}{when}"
            for did in _phrases(
                """shot shot_at fired_at fired_on attacked shoots shoots_at fires_at fires_on
                attacks last_shot_at last_attacked last_fired_at last_fired_on"""
            )
            for whom in ("me", "her", "him")
            for when in ("", " last")
        ),
    ],
    "to me": _phrases("to_me to_her to_him"),
    "rest": _phrases(
        """all_actions all_attacks every_action every_attack all_my_actions all_my_attacks
        all_her_actions all_her_attacks all_his_actions all_his_attacks remaining_actions
        remaining_attacks all_remaining_actions all_remaining_attacks rest_of_the_melee
        rest_of_my_actions rest_of_my_attacks rest_of_the_round all_melee"""
    ),
    "keep": _phrases("reserved saved kept held in_reserve"),
    "defense": _phrases("defense defence defenses dodges defensive reaction reactions"),
    "not": _phrases("not no don't dont won't wont never can't cannot doesn't without except"),
}
NUMBERS = {"pair": 2, "brace": 2, "couple": 2}
TIMES = {"once": 1, "twice": 2, "thrice": 3}
ORDINALS = _phrases("first second third fourth fifth sixth seventh eighth ninth tenth")
ANY_ENEMY = _phrases("enemy hostile bandit bogey foe opponent")
MISSILE = _phrases("missile missle msl rocket")
MISSILE_SIZES = {
    "mini": _phrases("mini mini_missile"),
    "short": _phrases("srm short_range_missile sr_missile"),
    "medium": _phrases("mrm medium_range_missile"),
    "long": _phrases("lrm long_range_missile"),
}
WARHEADS = {"high explosive": [], "armor piercing": ["ap", "armour piercing"], "plasma": []}
BURSTS = {"full": _phrases("full_melee full_auto"), "short": [], "long": []}
STUNTS = _phrases(
    """grab swing climb leap jump ram throw hurl toss hide duck vault rip tear pick push pull lift
    slide skid crouch kneel catch drag carry shove topple trip wrestle taunt distract buzz weave
    barrel loop somersault flip pry wedge snatch seize yank smash knock scale clamber crawl"""
)
"""A listed line that begins with one of these, and has nothing of an attack, is a stunt."""
