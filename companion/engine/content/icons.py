"""The icons from game-icons.net, by name. After a change, run tools/icon_font.py.

Packs and games store these names, so one may be added but never taken away.
"""

# Each icon's name, then any other words that it is found by.
_GROUPS = {
    "People": """
    bowman archer bow; archer longbow ranger; crossbow crossbowman arbalest;
    swordman swordsman swordmaster warrior fighter; pikeman militia spearman guard infantry;
    fencer duellist duelist; barbarian berserker raider; viking-head viking norse;
    black-knight-helm; visored-helm knight paladin; mounted-knight cavalry lancer;
    cavalry outrider rider hussar dragoon; spartan hoplite greek;
    centurion-helmet roman legionary; samurai-helmet ronin; ninja-head assassin; cloak-dagger spy;
    hooded-assassin sneak; hood scout; rogue thief smuggler; bandit outlaw brigand;
    robin-hood-hat hunter; pirate-captain corsair; pirate-skull;
    wizard-face mage sorcerer archmage; pointy-hat apprentice; witch-face hag; warlock-hood;
    cultist acolyte; monk-face cleric priest; nun-face sister; pope-crown bishop;
    plague-doctor-profile; dwarf-face; dwarf-king; woman-elf-face; king emperor;
    old-king baron lord; queen-crown; overlord-helm warlord warboss; executioner-hood; jester-hat;
    farmer peasant villager; blacksmith smith; miner; caveman; swordwoman amazon; guards sentry;
    strong-man brute; muscle-up; person; walk walker; run runner; three-friends; dark-squad;
    rally-the-troops leader; captain-hat-profile commissar officer; brodie-helmet tommy;
    stahlhelm; gas-mask; western-hat cowboy sheriff; barbute; brutal-helm; horned-helm;
    """,
    "Monsters": """
    goblin-head goblin grot gremlin; goblin; orc-head ork; ogre; troll; giant; cyclops; minotaur;
    centaur; harpy; medusa-head gorgon; mermaid siren; fish-monster piscean; triton-head;
    lizardman saurus; bad-gnome kobold; fairy pixie sprite; imp; devil-mask fiend;
    daemon-skull demon daemon; diablo-skull; ifrit; djinn genie; angel-outfit; gargoyle;
    rock-golem stone; ice-golem; golem-head; metal-golem-head colossus; evil-tree treant ent;
    carnivorous-plant; mushroom-gills fungus myconid; grasping-slug; slime ooze blob;
    vile-fluid slimeling; mimic-chest; behold beholder; floating-tentacles; kraken-tentacle;
    giant-squid; sea-serpent; hydra; dragon-head drake; spiked-dragon-head; wyvern;
    griffin-symbol gryphon; unicorn; pegasus; werewolf; vampire-dracula;
    shambling-zombie undead ghoul; mummy-head; skeleton; crowned-skull lich;
    horned-skull necromancer; grim-reaper; ghost spirit; spectre wraith; floating-ghost;
    frankenstein-creature; sasquatch yeti; gooey-daemon; evil-minion; monster-grasp;
    fleshy-mass bloater; brain-tentacle; swamp-bat; horned-reptile;
    """,
    "Animals": """
    wolf-head warg; wolf-howl; hound dog; bear-head; boar; lion; tiger-head; feline cat; fox-head;
    horse-head; bull; elephant; mammoth; charging-bull; gorilla ape; stag-head deer;
    rat skaven; bat; raven crow; eagle-head hawk; owl; vulture; snake serpent; cobra; frog toad;
    turtle; croc-jaws crocodile; shark-jaws; crab; octopus; dinosaur-rex; velociraptor raptor;
    triceratops-head; pterodactylus; beast-eye; paw-print; claw-slashes; fangs;
    long-legged-spider; masked-spider lurker; scorpion; ant; wasp-sting drone;
    scarab-beetle carapace; praying-mantis; centipede crawler; maggot larva grub; mite;
    earwig skitterer; worm-mouth tunneller; insect-jaws; spotted-bug; alien-bug; alien-egg sac;
    hive-mind; egg-clutch;
    """,
    "Science fiction": """
    alien-skull xeno; alien-stare; astronaut-helmet; space-suit marine; starfighter; spaceship;
    ufo; rocket; missile-swarm; missile-pod; missile-mech; battle-mech; mecha-mask; megabot;
    robot-golem; robot-antennas; vintage-robot android; tracked-robot; spider-bot; cyborg-face;
    delivery-drone; sentry-gun; turret; walking-turret; tesla-turret; tesla-coil; laser-turret;
    anti-aircraft-gun flak; ray-gun; laser-blast; bolter-gun trooper; energy-sword;
    energy-shield; chainsaw; radar-dish; power-generator; nuclear; biohazard; drill; oil-rig;
    refinery; factory; bunker; battle-tank; apc transport; jeep; helicopter; biplane; jet-fighter;
    zeppelin airship; jetpack;
    """,
    "Weapons and armour": """
    broadsword blade; crossed-swords battle melee; two-handed-sword; katana;
    plain-dagger knife; thrown-daggers; battle-axe; war-axe; warhammer hammer; flanged-mace;
    flail; wood-club; spears; halberd; trident; scythe; whip; fist punch; high-shot; pocket-bow;
    arrow-cluster volley; arrow-flights; slingshot sling; thrown-spear javelin; fishing-net;
    bolas; musket musketeer; blunderbuss; revolver; pistol-gun; winchester-rifle;
    lee-enfield rifleman; sawed-off-shotgun; ak47; machine-gun gunner; minigun gatling;
    flamethrower purger flamer; panzerfaust bazooka; grenade grenadier; unlit-bomb;
    dynamite sapper; land-mine; barrel keg; cannon; field-gun artillery; mortar; catapult;
    trebuchet; ballista; siege-ram; siege-tower; shield; checked-shield; round-shield;
    spiked-shield; templar-shield crusader; shield-bash breacher; cracked-shield;
    magic-shield ward; breastplate armour armor; crosshair sniper marksman sharpshooter;
    archery-target; bullseye; bullets;
    """,
    "Places and things": """
    stone-tower; white-tower; guarded-tower; watchtower lookout; evil-tower; castle fort keep;
    medieval-gate; drawbridge; palisade; stone-wall; barricade; barbed-wire; stakes-fence;
    wolf-trap; caltrops; spiky-pit; log; camping-tent camp; barracks; village town; house; church;
    greek-temple; windmill mill; well; shop market stall; bank guildhall; gold-mine;
    tombstone grave; obelisk; totem; magic-portal; stone-bridge; mountains; forest; pine-tree;
    oak-leaf; reed; river; old-wagon cart; chariot; drakkar longboat; galleon ship; anchor;
    drum drummer; hunting-horn; flying-flag; knight-banner standard; crown royal; two-coins gold;
    locked-chest treasure; cut-diamond gem; key; anvil; cog; abacus; wheat; campfire; torch;
    lantern-flame; spyglass; scroll-unfurled; spell-book; quill-ink;
    """,
    "Magic and effects": """
    wizard-staff shaman; fairy-wand; crystal-ball; magic-swirl spell; pentacle; rune-stone;
    cauldron; round-bottom-flask; potion-ball; health-potion; poison-bottle venom;
    poison-gas spore; acid-blob spitter; flame fire burn; fireball; fire-ring; fire-breath;
    snowflake-2 frost ice; ice-bolt cryo; frozen-block; lightning-helix; focused-lightning shock;
    tornado; wave-crest; water-drop; sun light; moon; holy-symbol; aura; mine-explosion blast;
    spiky-explosion; spider-web; knocked-out-stars stun; sleepy; snail slow;
    falling fallen knocked; bleeding-wound; healing; regeneration; terror fear; invisible stealth;
    manacles; wingfoot fast; sprint; feathered-wing fly; eyeball; all-seeing-eye; divided-spiral;
    split-cross; backup; return-arrow; pierced-body; push; teleport;
    """,
    "Play": """
    hearts lives life; broken-heart; heart-plus; death-skull; skull-crossed-bones; hourglass;
    stopwatch; rolling-dices dice; perspective-dice-six-faces-six; laurels-trophy; laurel-crown;
    medal; rank-3 sergeant; upgrade; exit-door; entry-door; measure-tape; footprint;
    tabletop-players; chess-pawn; meeple; treasure-map; compass; scales; receive-money; pay-money;
    round-star; uncertainty;
    """,
}
# Each icon as its group, its name and then its other words.
_LISTED = [
    (group, *icon.split()) for group, icons in _GROUPS.items() for icon in icons.split(";")[:-1]
]
GROUPS = {name: group for group, name, *_ in _LISTED}
KEYWORDS = {name: tuple(words) for _, name, *words in _LISTED}
# Short names, and the icon that each is drawn with.
ALIASES = {
    "tower": "stone-tower",
    "target": "archery-target",
    "sword": "broadsword",
    "snowflake": "snowflake-2",
    "bolt": "focused-lightning",
    "flask": "round-bottom-flask",
    "coins": "two-coins",
    "flag": "flying-flag",
    "eye": "eyeball",
    "robot": "vintage-robot",
    "walker": "walk",
    "runner": "run",
    "beast": "wolf-head",
    "bug": "scarab-beetle",
    "wings": "feathered-wing",
    "bomb": "unlit-bomb",
    "wagon": "old-wagon",
    "wand": "fairy-wand",
    "leaf": "oak-leaf",
    "drop": "water-drop",
    "crowd": "three-friends",
    "fallen": "falling",
}
ICONS = (*ALIASES, *KEYWORDS)

_PRIVATE_USE = 0xE000  # where Unicode's private use area begins, and the font's icons with it
_GLYPHS = {name: chr(_PRIVATE_USE + at) for at, name in enumerate(KEYWORDS)}


def drawn_as(name: str) -> str:
    """Return the icon that draws this name, which may be an alias."""
    return ALIASES.get(name, name)


def glyph(name: str) -> str:
    """Return an icon's character in the icon font. It changes with the font: never store it."""
    return _GLYPHS[drawn_as(name)]
