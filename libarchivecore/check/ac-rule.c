#include "check/ac-rule.h"

#include <glib/gi18n-lib.h>

// clang-format off
const AcRule ac_rules[AC_N_RULES] = {
  [AC_RULE_FILE_TYPE_MISMATCH] = {
    "file-type-mismatch", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_FAMILY,
    N_ ("Wrong file extension"), N_ ("Change Extension"),
    "A WAD is named `.pk3`, or a ZIP is named anything else. The game picks its loader by the "
    "extension." },
  [AC_RULE_WAD_UNREADABLE] = {
    "wad-unreadable", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Unreadable WAD"), NULL,
    "The header is short or unknown, or the directory is not inside the file." },
  [AC_RULE_ZIP_UNREADABLE] = {
    "zip-unreadable", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Unreadable PK3"), NULL,
    "The end record, the directory or a local header cannot be read." },
  [AC_RULE_ZIP_FALSE_END_RECORD] = {
    "zip-false-end-record", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_FAMILY,
    N_ ("False end of the PK3"), N_ ("Rewrite"),
    "The end signature occurs before the real one in the last 65,558 bytes, as when a ZIP is "
    "stored near the end." },
  [AC_RULE_ZIP_ZIP64] = {
    "zip-zip64", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_FAMILY,
    N_ ("ZIP64 is not supported"), N_ ("Rewrite"),
    "The file has a ZIP64 end record, or ZIP64 sizes or offsets." },
  [AC_RULE_ZIP_DATA_DESCRIPTOR] = {
    "zip-data-descriptor", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_RING_RACERS,
    N_ ("Sizes stored after the data"), N_ ("Rewrite"),
    "The file was written as a stream, with data descriptors." },
  [AC_RULE_ZIP_EXTRA_BYTES] = {
    "zip-extra-bytes", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_RING_RACERS,
    N_ ("Extra bytes in the PK3"), N_ ("Rewrite"),
    "The file holds an archive comment, a gap, or bytes before or after the archive." },
  [AC_RULE_ZIP_DATA_DESCRIPTOR_WARNING] = {
    "zip-data-descriptor", AC_SEVERITY_WARNING, AC_SCOPE_KART,
    N_ ("Sizes stored after the data"), N_ ("Rewrite"),
    "The file has data descriptors. Kart loads it, but does not share it in a netgame." },
  [AC_RULE_ZIP_EXTRA_BYTES_WARNING] = {
    "zip-extra-bytes", AC_SEVERITY_WARNING, AC_SCOPE_KART,
    N_ ("Extra bytes in the PK3"), N_ ("Rewrite"),
    "The file has such extra bytes. Kart loads it, but does not share it in a netgame." },
  [AC_RULE_ARCHIVE_UNREADABLE] = {
    "archive-unreadable", AC_SEVERITY_ERROR, AC_SCOPE_OTHER_GAMES,
    N_ ("Unreadable archive"), NULL,
    "A file of another game is in no known format, or its directory is damaged." },
  [AC_RULE_TOO_MANY_LUMPS] = {
    "too-many-lumps", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Too many lumps"), NULL,
    "There are 32,767 entries or more, folder entries included." },
  [AC_RULE_ZIP_METHOD] = {
    "zip-method", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Unsupported compression"), N_ ("Recompress"),
    "A lump is neither stored nor deflated." },
  [AC_RULE_ZIP_METHOD_WARNING] = {
    "zip-method", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_FAMILY,
    N_ ("Unsupported compression of an empty entry"), N_ ("Recompress"),
    "An empty lump or a folder entry is neither stored nor deflated, which the game warns of." },
  [AC_RULE_ZIP_ENCRYPTED] = {
    "zip-encrypted", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Encrypted lump"), NULL,
    "A lump is protected by a password." },
  [AC_RULE_ZIP_BAD_DATA] = {
    "zip-bad-data", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Damaged lump"), NULL,
    "A lump does not unpack to its stated size. A wrong checksum counts too, except in SRB2, "
    "which never looks at it." },
  [AC_RULE_ZIP_BACKSLASH_PATH] = {
    "zip-backslash-path", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Backslashes in a path"), N_ ("Use Slashes"),
    "A script, definition, picture or sound has `\\` for `/`, so that it is not in its folder." },
  [AC_RULE_WAD_LUMP_BOUNDS] = {
    "wad-lump-bounds", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Lump past the end of the file"), NULL,
    "A lump of a WAD reaches past the end of the file." },
  [AC_RULE_LUMP_UNREADABLE] = {
    "lump-unreadable", AC_SEVERITY_ERROR, AC_SCOPE_ANY_GAME,
    N_ ("Unreadable lump"), NULL,
    "A lump cannot be read for any other reason." },
  [AC_RULE_WAD_MARKER_UNPAIRED] = {
    "wad-marker-unpaired", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Start marker without an end"), NULL,
    "The sprite, flat or texture block has content but no end marker." },
  [AC_RULE_WAD_MARKER_IGNORED] = {
    "wad-marker-ignored", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Ignored marker block"), N_ ("Merge Blocks"),
    "Content lies in a second block of its kind, or in SRB2 after `FF_START`." },
  [AC_RULE_WAD_TEXTURES_TWICE] = {
    "wad-textures-twice", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Second TEXTURES in a WAD"), N_ ("Join"),
    "A WAD defines textures in a TEXTURES lump after the first." },
  [AC_RULE_WRAPPED_IN_FOLDER] = {
    "wrapped-in-folder", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Add-on wrapped in a folder"), N_ ("Unwrap"),
    "All but notes lies in a folder, which hides `Lua/`, `Sprites/` and the rest." },
  [AC_RULE_FOLDER_SPLIT] = {
    "folder-split", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Folder in several pieces"), N_ ("Regroup"),
    "Other entries come between the files of `Lua/`, `SOC/`, `Sprites/`, `LongSprites/` or "
    "`Maps/`; in Kart `Lua/`, `SOC/`, `Sprites/`, `Textures/` or `Flats/`. The game reads only the "
    "first piece." },
  [AC_RULE_NAME_CASE] = {
    "name-case", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Name must be upper case"), N_ ("Use Upper Case"),
    "A sound, song, map picture, palette, definition or marker is not found because of a "
    "lower-case letter." },
  [AC_RULE_RESERVED_NAME] = {
    "reserved-name", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Reserved name"), NULL,
    "A script, picture or sound has a name that the game reads as definitions: `TEXTURES`, "
    "`ANIMDEFS`, `SPRTINFO`, `SPR_*`, `S_SKIN*` or `P_SKIN*`." },
  [AC_RULE_LUMP_SHADOWED] = {
    "lump-shadowed", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Hidden by another lump"), NULL,
    "An earlier, different lump has the name by which the game looks for a sound, song, "
    "palette, map or graphic." },
  [AC_RULE_NESTED_ARCHIVE] = {
    "nested-archive", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Archive inside the PK3"), NULL,
    "A PK3, or a WAD that is not a map, lies inside the PK3." },
  [AC_RULE_SCRIPT_OUTSIDE_FOLDER] = {
    "script-outside-folder", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Script outside its folder"), N_ ("Move"),
    "A Lua or SOC file lies outside `Lua/` and `SOC/`, and nothing names it." },
  [AC_RULE_STRAY_IN_SCRIPT_FOLDER] = {
    "stray-in-script-folder", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Stray file run as a script"), N_ ("Delete"),
    "A hidden file, picture, sound, `.md` or `.bak` file is among the scripts that the game "
    "starts. Only clutter such as `.DS_Store` is deleted." },
  [AC_RULE_SCRIPT_ENCODING] = {
    "script-encoding", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Script in the wrong encoding"), N_ ("Convert to UTF-8"),
    "A script or definition lump is UTF-16 or compiled, or starts with a byte-order mark that does "
    "harm." },
  [AC_RULE_CR_LINE_ENDS] = {
    "cr-line-ends", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Line ends that the game ignores"), N_ ("Convert Line Ends"),
    "A SOC, ANIMDEFS or commented TEXTURES lump ends its lines with CR alone, so the game reads it as one line." },
  [AC_RULE_TAB_IN_KEY] = {
    "tab-in-key", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Setting lost to a tab"), N_ ("Use Spaces"),
    "A key in SOC or MUSICDEF has a tab that the game takes for part of it." },
  [AC_RULE_LUA_SYNTAX] = {
    "lua-syntax", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Lua syntax error"), NULL,
    "A script that the game runs is not valid in its Lua dialect." },
  [AC_RULE_LUA_NO_DOFILE] = {
    "lua-no-dofile", AC_SEVERITY_ERROR, AC_SCOPE_KART,
    N_ ("Kart has no dofile"), NULL,
    "A script calls `dofile` or `loadfile`, and no script defines it." },
  [AC_RULE_INIT_WRONG_MATCH] = {
    "init-wrong-match", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Wrong file run as init.lua"), NULL,
    "A file such as `init.lua.bak` is run in place of `init.lua`." },
  [AC_RULE_INIT_MISPLACED] = {
    "init-misplaced", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("init.lua inside Lua/"), N_ ("Move to Root"),
    "`Lua/init.lua` loads other scripts, which the game also runs by itself." },
  [AC_RULE_DOFILE_MISSING] = {
    "dofile-missing", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("dofile finds no script"), NULL,
    "`dofile` or `loadfile` names a file that is not in `Lua/`, or is called from a WAD." },
  [AC_RULE_DOFILE_WRONG_MATCH] = {
    "dofile-wrong-match", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("dofile finds the wrong entry"), NULL,
    "A folder or a longer name that starts with the same path comes first." },
  [AC_RULE_LUA_UNREFERENCED] = {
    "lua-unreferenced", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Script that never runs"), NULL,
    "There is an `init.lua`, and no script loads this file." },
  [AC_RULE_SOC_NEEDS_GAMEDATA] = {
    "soc-needs-gamedata", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("SOC block needs GameData"), NULL,
    "An `Emblem`, `ExtraEmblem`, `Unlockable`, `ConditionSet` or `Clear` block has no "
    "`GameData` before it in the same lump." },
  [AC_RULE_SPRITE_BAD_NAME] = {
    "sprite-bad-name", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Badly named sprite"), N_ ("Use Upper Case"),
    "A picture has a sprite's prefix or folder, but no valid frame and rotation, or its prefix "
    "is in lower case." },
  [AC_RULE_SPRITE_BAD_NAME_ERROR] = {
    "sprite-bad-name", AC_SEVERITY_ERROR, AC_SCOPE_KART,
    N_ ("Sprite with a bad second frame"), NULL,
    "What follows the first frame and rotation is not a second pair." },
  [AC_RULE_SPRITE_MISSING_FRAME] = {
    "sprite-missing-frame", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Sprite with a missing frame"), NULL,
    "A freeslotted sprite, or a character's animation, skips a frame." },
  [AC_RULE_SPRITE_MISSING_ROTATION] = {
    "sprite-missing-rotation", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Sprite with missing rotations"), NULL,
    "A frame of such a sprite cannot be seen from every side." },
  [AC_RULE_SPRITE_DUPLICATE] = {
    "sprite-duplicate", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Sprite frame given twice"), NULL,
    "A later, different lump has the same frame and rotation." },
  [AC_RULE_SPRITE_NO_OFFSETS] = {
    "sprite-no-offsets", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Sprite without offsets"), N_ ("Add Offsets"),
    "A PNG sprite has no `grAb` chunk. The fix sets 0, 0." },
  [AC_RULE_LONGSPRITE_LOOSE_FILE] = {
    "longsprite-loose-file", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Loose file in LongSprites/"), N_ ("Delete"),
    "A file lies directly in `LongSprites/`. Only clutter is deleted." },
  [AC_RULE_LONGSPRITE_FOLDER_CLASH] = {
    "longsprite-folder-clash", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Long sprite swallows a folder"), N_ ("Reorder"),
    "A long sprite's files are followed by a subfolder, or by a folder whose name starts the "
    "same." },
  [AC_RULE_SKIN_SYNTAX] = {
    "skin-syntax", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Skin setting without a value"), N_ ("Repair"),
    "The last key of an `S_SKIN` or `P_SKIN` has no value, often because a value holds a space." },
  [AC_RULE_SKIN_MISPARSED] = {
    "skin-misparsed", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Skin read out of step"), N_ ("Repair"),
    "A key takes its value from another line, or a one-word comment discards the next line. "
    "A tab or byte-order mark that spoils a setting counts too, and is what the fixes mend." },
  [AC_RULE_SKIN_PATCH_NAME] = {
    "skin-patch-name", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("P_SKIN must start with name"), N_ ("Repair"),
    "The first key of a `P_SKIN` is not `name`." },
  [AC_RULE_SKIN_NO_SPRITES] = {
    "skin-no-sprites", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Character without sprites"), N_ ("Reorder"),
    "No `STND` sprite follows an `S_SKIN`; in Kart, no Kart sprite follows it at once." },
  [AC_RULE_SKIN_SPRITE_OUTSIDE] = {
    "skin-sprite-outside", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Sprite outside its character"), N_ ("Reorder"),
    "A sprite lies in a character's folder, but before the `S_SKIN`, after the `S_END` or on the "
    "wrong side of `S_SUPER`. In Kart, another entry parts it from the rest." },
  [AC_RULE_SKIN_SPRITE_OVERLAP] = {
    "skin-sprite-overlap", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Sprite used twice"), NULL,
    "A `SIGN` or `DRWN` sprite is both in `Sprites/` and among a character's sprites." },
  [AC_RULE_TEXTURES_SYNTAX] = {
    "textures-syntax", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Mistake in TEXTURES"), N_ ("Repair"),
    "A TEXTURES lump breaks the game's grammar, which has no `Flat`, `XScale` or `Offset`, and "
    "in Kart no `Texture` or patch options. Only the encoding is repaired." },
  [AC_RULE_TEXTURES_OPEN_COMMENT] = {
    "textures-open-comment", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("TEXTURES ends in a comment"), N_ ("Close Comment"),
    "A comment that is still open at the end carries over into the next text that the game "
    "reads." },
  [AC_RULE_TEXTURES_NARROW_PATCH] = {
    "textures-narrow-patch", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Patch narrower than its texture"), N_ ("Convert to PNG"),
    "A texture's only patch is a narrower Doom picture. The fix needs a palette." },
  [AC_RULE_TEXTURES_PATCH_UNREACHABLE] = {
    "textures-patch-unreachable", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Patch name in lower case"), N_ ("Use Upper Case"),
    "A patch that TEXTURES names is there, but not in upper case." },
  [AC_RULE_TEXTURES_PATCH_FLAT] = {
    "textures-patch-flat", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Patch among the flats"), N_ ("Copy to Patches"),
    "A patch that TEXTURES names is only in `Flats/`, and the base game lacks it." },
  [AC_RULE_TEXTURE_DUPLICATE] = {
    "texture-duplicate", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Texture name used twice"), NULL,
    "Two different flats, or two different wall textures, have the same first 8 characters." },
  [AC_RULE_ANIMDEFS_SYNTAX] = {
    "animdefs-syntax", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Mistake in ANIMDEFS"), N_ ("Repair"),
    "A line does not start with a whole `Texture` or `Flat` range. Only the encoding is repaired." },
  [AC_RULE_ANIMDEFS_RANGE] = {
    "animdefs-range", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Animation runs backwards"), NULL,
    "An animation's last frame is not after its first." },
  [AC_RULE_PICTURE_INVALID] = {
    "picture-invalid", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Not a picture"), N_ ("Move to Flats"),
    "A texture or sprite is neither a PNG nor a Doom picture. Only a raw flat is moved." },
  [AC_RULE_PNG_UNSUPPORTED] = {
    "png-unsupported", AC_SEVERITY_ERROR, AC_SCOPE_KART,
    N_ ("Kart reads no PNG"), N_ ("Convert"),
    "A picture that the game can find is a PNG. Given a palette, the fix makes a Doom picture, or "
    "among the flats a raw flat." },
  [AC_RULE_PNG_TOO_LARGE] = {
    "png-too-large", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("PNG too large"), NULL,
    "A PNG that the game uses has a side over 2048 pixels." },
  [AC_RULE_PNG_CORRUPT] = {
    "png-corrupt", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Damaged PNG"), NULL,
    "A PNG that the game uses has a damaged header, palette or image data." },
  [AC_RULE_PNG_GRAB_LATE] = {
    "png-grab-late", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Offsets that the game ignores"), N_ ("Move Offsets Up"),
    "A PNG's `grAb` chunk comes after its image data." },
  [AC_RULE_FLAT_SIZE] = {
    "flat-size", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Flat of an unknown size"), N_ ("Convert"),
    "A flat is neither a PNG nor a raw square with a side of 1, 2, 4 … 2048. In Kart the least "
    "side is 32. A Doom picture is converted, given a palette: to PNG, or for Kart to a raw flat." },
  [AC_RULE_PALETTE_SIZE] = {
    "palette-size", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Palette too short"), NULL,
    "`PLAYPAL` or `PALnnnn` is shorter than 768 bytes." },
  [AC_RULE_PALETTE_FORMAT] = {
    "palette-format", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Palette in another format"), N_ ("Convert"),
    "A palette or colour map is a picture or a paint program's file, not bare bytes. A palette is "
    "converted if its colours can be told." },
  [AC_RULE_SOUND_HEADER] = {
    "sound-header", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Bad Doom sound header"), N_ ("Correct Count"),
    "The sample rate is 0, or the header counts more samples than there are." },
  [AC_RULE_AUDIO_UNPLAYABLE] = {
    "audio-unplayable", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Audio that the game cannot play"), N_ ("Convert to WAV"),
    "A song is a Doom sound, or a song or sound is an MP4, WMA or WebM file, or a VGM that is "
    "silent, hangs or crashes. Only a Doom sound is converted." },
  [AC_RULE_AUDIO_UNSUPPORTED] = {
    "audio-unsupported", AC_SEVERITY_WARNING, AC_SCOPE_KART,
    N_ ("Kart plays no MIDI"), NULL,
    "A song is a MIDI file, or is named `D_…`." },
  [AC_RULE_MUSIC_NO_PREFIX] = {
    "music-no-prefix", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Music without O_ or D_"), NULL,
    "Audio in `Music/` has no name by which the game could find it." },
  [AC_RULE_MUSICDEF_SYNTAX] = {
    "musicdef-syntax", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Mistake in MUSICDEF"), N_ ("Repair"),
    "A line stops the reader: a comment, a key without a value, or a late `Version`. Only the "
    "encoding and tabs are repaired." },
  [AC_RULE_MAP_OUTSIDE_FOLDER] = {
    "map-outside-folder", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Map outside Maps/"), N_ ("Move"),
    "A map lies elsewhere in a PK3." },
  [AC_RULE_MAP_BAD_NAME] = {
    "map-bad-name", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Map without a map name"), NULL,
    "A map is not named `MAP01` to `MAP99` or `MAPA0` to `MAPZZ`." },
  [AC_RULE_MAP_NAME_CASE] = {
    "map-name-case", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Map name in lower case"), N_ ("Use Upper Case"),
    "Menus and the `map` command cannot find the map." },
  [AC_RULE_MAP_MARKER_DOT] = {
    "map-marker-dot", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Dot in a map marker’s path"), N_ ("Repair"),
    "A loose map's marker has an extension or a dot in a folder's name. The fix drops the "
    "extension, or wraps the map in a WAD." },
  [AC_RULE_MAP_WAD_INVALID] = {
    "map-wad-invalid", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Map is not a plain WAD"), N_ ("Unpack"),
    "A map's `.wad` is damaged, or is a ZWAD." },
  [AC_RULE_MAP_FORMAT] = {
    "map-format", AC_SEVERITY_ERROR, AC_SCOPE_KART,
    N_ ("Kart reads no UDMF"), NULL,
    "A map has a TEXTMAP." },
  [AC_RULE_MAP_MISSING_LUMP] = {
    "map-missing-lump", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Incomplete map"), NULL,
    "A binary map lacks one of its five lumps, or TEXTMAP does not start with `namespace`." },
  [AC_RULE_MAP_LUMP_ORDER] = {
    "map-lump-order", AC_SEVERITY_ERROR, AC_SCOPE_KART,
    N_ ("Map lumps out of order"), N_ ("Reorder"),
    "A map's lumps do not follow its marker in the standard order." },
  [AC_RULE_MAP_NODES] = {
    "map-nodes", AC_SEVERITY_ERROR, AC_SCOPE_SRB2_AND_KART,
    N_ ("Map without nodes"), NULL,
    "A map has no nodes, or only compressed ones. Kart reads no extended ones either." },
  [AC_RULE_MAP_EXTRA_LUMPS] = {
    "map-extra-lumps", AC_SEVERITY_WARNING, AC_SCOPE_SRB2_AND_KART,
    N_ ("Other lumps in a map’s WAD"), NULL,
    "A map's `.wad` also holds scripts, graphics or a second map." },
  [AC_RULE_MAP_RANGE] = {
    "map-range", AC_SEVERITY_ERROR, AC_SCOPE_SRB2,
    N_ ("Lump taken for part of a map"), N_ ("Separate"),
    "A loose map reaches to the next name that starts with `MAP`, and takes in its own song, "
    "which is freed as it plays, or another map's lumps. The fix moves a song ahead of the maps, "
    "or ends the map with an empty `MAPEND`." },
  [AC_RULE_MAP_RANGE_WARNING] = {
    "map-range", AC_SEVERITY_WARNING, AC_SCOPE_SRB2,
    N_ ("Song or demo in a map’s range"), N_ ("Separate"),
    "It takes in any other song, or a title demo." },
};
// clang-format on

/* The manual's headings, each with its first rule. */
static const struct
{
  AcRuleId first;
  const char *heading;
} sections[] = {
  { AC_RULE_FILE_TYPE_MISMATCH, "The file" },
  { AC_RULE_ZIP_METHOD, "Stored lumps" },
  { AC_RULE_WAD_MARKER_UNPAIRED, "Places and names" },
  { AC_RULE_SCRIPT_OUTSIDE_FOLDER, "Scripts" },
  { AC_RULE_SPRITE_BAD_NAME, "Sprites" },
  { AC_RULE_SKIN_SYNTAX, "Characters" },
  { AC_RULE_TEXTURES_SYNTAX, "Textures and pictures" },
  { AC_RULE_SOUND_HEADER, "Sound and music" },
  { AC_RULE_MAP_OUTSIDE_FOLDER, "Maps" },
};

const AcRule *
ac_rule_find (const char *id)
{
  for (guint i = 0; i < AC_N_RULES; i++)
    if (g_str_equal (ac_rules[i].id, id))
      return &ac_rules[i];
  return NULL;
}

const char *
ac_rule_get_title (const AcRule *self)
{
  return _ (self->title);
}

const char *
ac_rule_get_fix_label (const AcRule *self)
{
  return self->fix_label != NULL ? _ (self->fix_label) : NULL;
}

const char *
ac_severity_get_id (AcSeverity severity)
{
  return severity == AC_SEVERITY_ERROR ? "error" : "warning";
}

static const char *
describe_scope (AcScope scope)
{
  switch (scope)
    {
    case AC_SCOPE_SRB2:
      return "SRB2";
    case AC_SCOPE_KART:
      return "Kart";
    case AC_SCOPE_SRB2_AND_RING_RACERS:
      return "SRB2, Ring Racers";
    case AC_SCOPE_SRB2_FAMILY:
      return "SRB2, Kart, Ring Racers";
    case AC_SCOPE_SRB2_AND_KART:
      return "SRB2, Kart";
    case AC_SCOPE_OTHER_GAMES:
      return "others";
    default:
      return "all";
    }
}

char *
ac_rules_dup_manual (void)
{
  GString *page = g_string_new (
      "# Rules\n\n"
      "What the [checker](checker.md) looks for. This page is the output of `lump rules`.\n\n"
      "An **error** means that the game refuses the file, quits, crashes, or drops something that\n"
      "is plainly meant to load. A **warning** may be harmless. A fix is offered only where it is\n"
      "safe, so some findings of a rule that has one are left to you.\n");
  guint section = 0;

  for (AcRuleId i = 0; i < AC_N_RULES; i++)
    {
      const AcRule *rule = &ac_rules[i];

      if (section < G_N_ELEMENTS (sections) && sections[section].first == i)
        g_string_append_printf (page,
                                "\n## %s\n\n| Rule | Severity | Games | Reported when | Fix |\n"
                                "|---|---|---|---|---|\n",
                                sections[section++].heading);
      g_string_append_printf (page, "| `%s` | %s | %s | %s | %s |\n", rule->id,
                              ac_severity_get_id (rule->severity), describe_scope (rule->scope),
                              rule->condition, rule->fix_label != NULL ? rule->fix_label : "none");
    }
  return g_string_free (page, FALSE);
}
