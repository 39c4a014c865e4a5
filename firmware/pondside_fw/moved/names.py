"""The one table of what has moved since a release. Our own code uses only the new names."""

_FW = "pondside_fw."
_GAMES = ("bigfish", "gofish", "snap", "memory")
_GAME_PARTS = {"rules": "rules", "bots": "bot", "table": "referee", "ui": "screen"}

# Packages that are gone, but whose modules can still be imported through them.
PACKAGES = ("pondside_fw.bots", "pondside_fw.ui", "pondside_fw.ui.learn")

_FIRMWARE_MODULES = {
    "bots.base": "table.bots",
    "bots.recall": "table.recall",
    "rules.kingdom": "rules.characters",
    "ui.art": "draw.pack",
    "ui.compose": "draw.compose",
    "ui.fonts": "draw.fonts",
    "ui.painter": "draw.painter",
    "ui.tiles": "draw.tiles",
    "ui.kingdom": "kit.stage",
    "ui.language": "kit.language",
    "ui.page": "kit.page",
    "ui.parts": "kit.parts",
    "ui.play": "kit.screen",
    "ui.tunes": "kit.tunes",
    "ui.badges": "menus.badges",
    "ui.between": "menus.seating",
    "ui.form": "menus.form",
    "ui.grownups": "menus.grownups",
    "ui.lobby": "menus.lobby",
    "ui.oldest": "menus.oldest",
    "ui.options": "menus.options",
    "ui.over": "menus.over",
    "ui.pause": "menus.pause",
    "ui.practice": "menus.tutorial",
    "ui.progress": "menus.progress",
    "ui.selftest": "menus.selftest",
    "ui.shell": "menus.shell",
    "ui.testcard": "menus.testcard",
    "ui.bigfish_words": "moved.bigfish_words",
    **{
        f"{old}.{game}": f"games.{game}.{new}"
        for game in _GAMES
        for old, new in _GAME_PARTS.items()
    },
    **{f"ui.{game}_parts": f"games.{game}.parts" for game in _GAMES},
    **{f"ui.learn.{game}": f"games.{game}.learn" for game in _GAMES},
}

# A module as it was, and each name that is not in it any more, with where that is now.
_FIRMWARE_NAMES = {
    "link.commands": {"Fields": "link.typed:Fields", "start": "link.upkeep:start"},
    "link.upkeep": {name: "link.commands:" + name for name in ("MAX_PAGE", "results")},
    "rules.registry": {"load": "moved.methods:load"},
    "table.settings": {
        name: "table.checking:" + name for name in ("option_names", "check_options")
    },
    "table.seat": {"MAX_WRONG": "games.bigfish.referee:MAX_WRONG"},
    "ui.between": {
        "Between": "menus.seating:SeatingPage",
        "Sheet": "menus.sheet:Sheet",
        "SHEET_IDLE_MS": "menus.sheet:SHEET_IDLE_MS",
    },
    "ui.grownups": {
        name: "menus.hub:" + name
        for name in (
            "HubPage",
            "SavedForm",
            "SAVE_KEYS",
            "IDLE_MS",
            "LONGEST_MS",
            "CONFIRM_MS",
            "CONFIRM_STEP_MS",
        )
    },
    "ui.kingdom": {"KingdomScreen": "kit.stage:StageScreen"},
    "ui.memory": {name: "games.memory.describe:" + name for name in ("tell_place", "tell_row")},
    "ui.page": {"sentences": "kit.describe:sentences"},
    "ui.practice": {
        "PracticeSheet": "menus.tutorial:TutorialSheet",
        **{name: "kit.tutorial:" + name for name in ("Exercise", "ASK", "HINT", "RIGHT")},
    },
    "ui.selftest": {name: "menus.testcard:" + name for name in ("PRIMARIES", "colour_bars")},
    "ui.shell": {"PAUSE_HOLD_MS": "menus.holds:PAUSE_HOLD_MS"},
    "ui.snap": {"tell_top": "moved.methods:tell_top"},
    "ui.tunes": {"TUNES": "moved.tunes:TUNES"},
}

# A class as it is now, and the class in moved/methods.py that holds the methods it has lost.
_FIRMWARE_METHODS = {
    "kit.page:Page": "Page",
    "kit.screen:GameScreen": "GameScreen",
    "kit.stage:StageScreen": "StageScreen",
    "kit.tutorial:Exercise": "Exercise",
    "menus.form:Form": "Form",
    "menus.options:OptionsSheet": "OptionsSheet",
    "menus.seating:SeatingPage": "SeatingPage",
    "menus.shell:Shell": "Shell",
    "table.party:Party": "Party",
    "table.seat:Tally": "Tally",
}

MODULES = {_FW + old: _FW + new for old, new in _FIRMWARE_MODULES.items()}
MODULES["pondside.art.bigfish"] = "pondside_fw.games.bigfish.art"
MODULES["pondside.art.kingdom"] = "pondside.art.characters"

NAMES = {
    _FW + module: {name: _FW + place for name, place in names.items()}
    for module, names in _FIRMWARE_NAMES.items()
}

METHODS = {_FW + now: _FW + "moved.methods:" + lost for now, lost in _FIRMWARE_METHODS.items()}
