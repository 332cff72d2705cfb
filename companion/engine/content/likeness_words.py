"""The words from which `likeness` reads a name.

Each table gives words in the singular, separated by spaces. Two words that mean something else
together are joined by a hyphen, and then neither counts alone.
"""

# By role, the creatures that are monsters.
MONSTERS = {
    "grunt": """goblin gobbo grot gretchin snotling hobgoblin kobold orc ork orruk boyz gnoll uruk
        skeleton zombie ghoul mummy undead draugr cultist bandit brigand rat clanrat skaven ratman
        imp demon daemon devil slime slimeling ooze blob jelly pudding amoeba crab beetle scarab
        bug ant swarm termagant gaunt tyranid necron poxwalker nurgling beastman gor ungor lizardman
        saurus skink robot droid alien myconid mushroom bloodletter plaguebearer horror minion
        monster larva maggot""",
    "runner": """wolf warg worg hound hellhound bat harpy raptor velociraptor spider wasp hornet
        hormagaunt genestealer gargoyle squig boar centaur daemonette werewolf xenomorph
        warbiker""",
    "sneak": """ghost wraith spectre specter shade phantom banshee wight spirit lictor snake nazgul
        serpent mimic chainrasp""",
    "brute": """ogre ogor troll troggoth minotaur golem elemental cyclops bear owlbear yeti nob nobz
        bugbear ettin scorpion carnifex treant gelatinous-cube abomination mammoth rat-ogre
        trukk battlewagon deff-dread turtle tortoise brute chaos-spawn""",
    "boss": """dragon wyrm drake wyvern hydra giant gargant lich necromancer vampire beholder kraken
        balrog warboss tyrant broodlord tervigon broodmother behemoth manticore chimera boss
        daemon-prince demon-prince greater-daemon bloodthirster tyrannosaurus""",
}
# These make a boss of a monster, and say nothing of a defender.
RULERS = "king queen lord overlord warlord chief chieftain emperor matriarch"
# These make a monster too small to bring others.
SMALL = "small little lesser tiny baby mini young slimeling"
# The word before one of these is its prey, and says nothing of the miniature itself.
HUNTERS = "slayer hunter killer"
# Before a kind of defender or a weapon, one of these is only a badge: a Wolf Guard is no wolf.
EMBLEMS = "wolf dragon drake wyvern hydra bear boar serpent snake scorpion kraken"

# By role, the defenders whose names do not say what they hold.
DEFENDERS = {
    "archer": "ranger elf scout hunter skirmisher",
    "gunner": """marine trooper guardsman soldier infantry gunner terminator stormtrooper commando
        paratrooper grenadier turret sentry dreadnought mech battle-sister sister troop
        guardian""",
    "mage": "cleric priest priestess",
    "fighter": """knight paladin warrior fighter barbarian berserker dwarf viking samurai monk guard
        champion slayer cavalry gladiator crusader man-at-arms men-at-arms hero huscarl thegn
        hussar dragoon cuirassier""",
    "cannon": "tank",
}

# By a defender's weapon, and then by what its card calls it. "" is the weapon's usual name.
WEAPONS = {
    "blade": {
        "": "blade knife dagger rogue assassin ninja thief",
        "Sword": "sword katana sabre saber scimitar cutlass rapier legionary samurai",
        "Chainsword": "chainsword",
        "Spear": "spear pike pikeman hoplite phalanx trident",
        "Mace": "mace club flail",
        "Claws": "claw talon",
    },
    "great-weapon": {
        "": "great-weapon two-handed",
        "Greatsword": "greatsword great-sword claymore zweihander",
        "Axe": "axe greataxe battleaxe poleaxe",
        "Hammer": "hammer hammerer maul",
        "Halberd": "halberd halberdier glaive",
        "Lance": "lance lancer",
        "Power fist": "power-fist powerfist chainfist",
    },
    "bow": {
        "": "bow archer longbow shortbow",
        "Crossbow": "crossbow arbalest arbalester quarreller",
        "Sling": "sling slinger",
        "Javelin": "javelin peltast velite",
    },
    "staff": {
        "": """staff wand wizard mage magician sorcerer sorceress witch warlock druid shaman psyker
            librarian farseer enchanter enchantress pyromancer cryomancer archmage""",
    },
    "launcher": {
        "": "artillery bomb bombard",
        "Cannon": "cannon howitzer field-gun",
        "Mortar": "mortar",
        "Catapult": "catapult trebuchet onager stone-thrower",
        "Launcher": "launcher missile rocket bazooka panzerfaust panzerschreck rpg",
    },
    "pistol": {
        "": """pistol pistolier revolver handgun gunslinger sheriff cowboy officer commissar slugga
            bolt-pistol plasma-pistol""",
    },
    "rifle": {
        "": "rifle carbine lasgun laser blaster fire-warrior skitarii shuriken-catapult",
        "Bolter": "bolter boltgun intercessor",
        "Musket": "musket musketeer arquebus arquebusier handgunner fusilier line-infantry redcoat",
        "Shotgun": "shotgun blunderbuss",
    },
    "machine-gun": {
        "": "assault-rifle machine-rifle smg submachine autogun shoota",
        "Machine gun": """machine-gun machine-gunner machinegun mg lmg hmg mmg bren gatling minigun
            stubber assault-cannon gatling-cannon burst-cannon autocannon""",
        "Heavy bolter": "heavy-bolter",
        "Storm bolter": "storm-bolter",
    },
    "sniper": {
        "": "sniper sniper-rifle marksman sharpshooter eliminator",
        "Heavy rifle": "heavy-rifle railgun anti-tank",
        "Lascannon": "lascannon",
        "Plasma gun": "plasma hellblaster plasma-incinerator",
        "Melta": "melta meltagun",
        "Ballista": "ballista bolt-thrower",
    },
    "flamer": {"": "flamer flamethrower flame-thrower incinerator infernus pyreblaster burna"},
}

# By gear, the other words that suggest it. A word may suggest gear for each side.
_FIRE = "fire flame flaming fiery burning inferno lava magma ember pyromancer fireball"
_ICE = "ice icy frost frozen snow winter glacier blizzard cryomancer cryo freeze freezing"
OTHER_GEAR = {
    "fire": _FIRE,
    "ice": _ICE,
    "poison": "poison poisoned poisoner venom toxic acid plague blight assassin",
    "lightning": "lightning thunder tesla electric",
    "banner": "banner standard flag ensign drummer musician bard herald",
    "armour": """armour armor armoured armored shield shielded plate iron steel stone knight crab
        beetle turtle tortoise golem tank carnifex battlewagon deff-dread""",
    "speed": """wing winged flying flyer dragon wyvern drake griffon gryphon manticore bat harpy
        gargoyle wasp hornet rider horse cavalry mounted bike biker warbiker jetbike jump chariot
        wolf warg trukk buggy swift""",
    "stealth": """stealth shadow invisible ghost wraith spectre specter phantom assassin ninja
        stalker lurker lictor kommando cloaked""",
    "regenerates": "troll troggoth hydra vampire werewolf regenerating necron",
    "explodes": "bomb bomber exploding explosive bloater bloated sapper kamikaze fanatic",
    "summons": """necromancer summoner conjurer lich shaman broodmother tervigon queen hive
        demonologist""",
    "splits": "slime ooze blob jelly pudding amoeba gelatinous-cube splitter",
    "carries": "transport carrier wagon battlewagon cart truck trukk apc halftrack siege-tower",
    "undead": """undead skeleton skeletal bone zombie ghoul mummy draugr ghost wraith spectre
        specter wight banshee lich vampire chainrasp poxwalker golem robot droid necron""",
    "fireproof": f"{_FIRE} hellhound demon daemon devil imp balrog",
    "frostproof": f"{_ICE} yeti",
}

# The monsters that go together, so that one of a family summons or carries another.
FAMILIES = {
    "undead": """necromancer lich vampire undead skeleton zombie ghoul mummy draugr ghost wraith
        wight chainrasp""",
    "slime": "slime slimeling ooze blob jelly pudding amoeba gelatinous-cube",
    "demon": "summoner conjurer demonologist demon daemon devil imp horror nurgling",
    "hive": "hive broodmother tervigon tyranid termagant gaunt hormagaunt alien larva",
    "orc": "orc ork orruk boyz goblin grot gretchin snotling trukk battlewagon",
}

# Names that are read as other words.
READ_AS = {
    "red-dragon": "fire dragon",
    "white-dragon": "ice dragon",
    "black-orc": "armoured orc",
    "pink-horror": "splitter horror",
    "vampire-bat": "bat",
    "storm-mage": "lightning mage",
    "storm-wizard": "lightning wizard",
    "stormcaller": "lightning wizard",
    "witch-hunter": "pistol",
    "thunderer": "musket",
    "assault-intercessor": "chainsword",
    "standard-bearer": "banner guard",
    "space-wolf": "marine",
    "grey-hunter": "bolter",
    "stormcast": "lightning warrior",
}

# Words that say nothing alone, but that join a known word to make one, as in "longsword".
JOINING = "long short war battle broad hand chain power dire arch great gun bearer lord"
# A word that ends in one of these is that thing, whatever comes before it.
ENDINGS = "sword blade rifle pistol cannon launcher flamer hammer dragon blaster"
# A word that begins with one of these has to do with it, whatever comes after it.
BEGINNINGS = "frost plague venom shadow shield flame"
