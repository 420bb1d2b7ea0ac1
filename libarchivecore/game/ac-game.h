/* A game is a profile: a table of what it does, defined in one folder of profiles/. A member names
 * a behaviour, never a game, and NULL or 0 means that the game lacks the thing. Everything here is
 * usable from any thread. */
#pragma once

#include "game/ac-name-kind.h"
#include "hooks/ac-stack.h"

typedef struct AcGame AcGame;

struct AcGame
{
  const char *id;
  const char *label;
  AcNaming naming;            /* from AC_NAMING() */
  const struct AcSign *signs; /* that an archive is for this game */
  guint32 sections;           /* AC_SECTION_BIT() of each that it loads by place */
  const struct AcSearch *lookups[AC_NAME_MAP + 1]; /* by kind of name; NULL: as the first */

  /* Where a game's ports read different things, each kind of port is a profile. */
  struct
  {
    const char *name;          /* as --port takes it */
    const AcGame *of;          /* the game's usual profile, if that is another */
    const AcGame *for_folders; /* the one to use for a PK3 or a folder, unless a port is chosen */
  } port;

  struct
  {
    gboolean are_short;       /* it knows a PK3's files by 8 letters of their names, not by path */
    gboolean mind_case;       /* it finds most lumps only in upper case */
    gboolean long_graphics;   /* scripts ask for a graphic by its whole name */
    gboolean first_run;       /* it reads only the first run of a folder, or the first block */
    gboolean doubles_markers; /* an add-on's S_START or F_START would hide the game's block */
    /* Whether it reads every file's lump of this name, so that none replaces another. */
    gboolean (*reads_every) (const char *short_name);
  } names;

  struct
  {
    guint n_frames; /* that a short name can tell apart */
    gboolean has_skins;
    gboolean has_one_skin_prefix;   /* a skin is the unbroken run of one sprite after its marker */
    gboolean has_sets;              /* skins' animations, long sprites and 16 rotations */
    gboolean spells_frame_as_caret; /* the frame '\' is '^' in a PK3, and not '+' */
    gboolean refuses_twins;         /* it quits over two lumps for one rotation */
    gboolean has_pivots;            /* SPRTINFO says what each frame turns about */
    gboolean ends_skins_early;      /* at the first empty lump, which leaves them no super form */
    const char *const *sprite2;     /* its skins' animations, the needed one first; NULL: SRB2's */
    const struct AcGameColor *colors;
    const struct AcGameTranslation *translations; /* it reads TRNSLATE, and has these already */
  } sprites;

  struct
  {
    gboolean are_numbered;    /* MAP01 to MAPZZ, and no other name */
    gboolean found_anywhere;  /* the first lump with a map's name is that map, in any folder */
    gboolean have_long_names; /* of up to 63 bytes. In a WAD, WADNAME stands for the file's */
    gboolean lacks_udmf;
    gboolean lacks_binary;
    const char *udmf_namespace;   /* the one that it does not warn of */
    gboolean has_udmf_version;    /* TEXTMAP may give one after its namespace */
    gboolean has_scripted_things; /* its own files define thing types, beside the built-in ones */
    gboolean lacks_hexen;         /* a map with a BEHAVIOR lump is in Doom's format all the same */
    gboolean cuts_names;          /* only 8 bytes of a texture's name count, in UDMF too */
    gboolean has_extended_nodes;  /* it reads them in a binary map */
    guint first_spare;            /* from this number on, few maps are the game's own */
    const struct AcThingRange *things; /* NULL: Doom's */
    guint thing_mask;                  /* the bits of a binary map's thing type that count */
    const guint16 *text_specials;      /* as for ac_map_find_textures() */
    const struct AcMapWords *words;    /* for its things and specials */
    const struct AcLevelHeaders *headers;
    /* How the names of a map's other lumps end; NULL: as SRB2's. A # stands for 01 to 99. */
    const char *const *endings;
    const char *level_type; /* for a new level header */
    /* The lumps that it would free or misread with a loose map before them. */
    GArray *(*select_at_risk) (AcList *list);
    /* The title that this archive gives the map, as UTF-8; or NULL. Blocks. */
    char *(*dup_title) (const AcGame *game, AcList *list, const char *map);
  } maps;

  struct
  {
    gboolean only_textures_text; /* it reads TEXTURES, a WAD's first alone, and no TEXTURE1 */
    gboolean plain_textures;     /* its TEXTURES has only WallTexture, and no patch options */
    gboolean lacks_flat_keyword; /* its ANIMDEFS says Texture for flats too */
    gboolean only_first_run;     /* it reads only the first run of Textures/ and of Flats/ */
    gboolean mixes_flats;        /* floors and walls find the same texture for a name */
    gboolean parts_flats; /* walls find no flats, and floors only those, as lumps by their names */
    gboolean adds_animated; /* it reads each file's first ANIMATED before its ANIMDEFS */
    gboolean needs_patches; /* it quits on loading if TEXTURES names one that is nowhere */
    gboolean wide_textures; /* these two are as in AcPictureContext */
    int floor_lift;
    const char *stand_in; /* the texture that it shows for a missing one, if not a red wall */
  } pictures;

  gboolean has_musicdef;     /* which gives songs their titles and loop points */
  gboolean has_only_sources; /* its MUSICDEF is read word by word, and gives only a Source */
  gboolean has_track_lists;  /* it reads every MUSICDEF, whose entries list several songs */
  const struct AcGameMedia *media;
  const struct AcInstallPaths *install;
  const struct AcRuleSet *rules; /* NULL: only damage is looked for */
  const struct AcGameEdits *edits;
  struct AcVocabulary *vocabulary; /* its built-in names */
  const struct AcIndexing *indexing;
  /* The AcMentionReader of a kind of lump that it has besides those of `indexing`, or NULL. */
  gconstpointer (*find_own_reader) (AcList *list, guint index);
  const struct AcScripting *scripting;
  const struct AcPlayProfile *play;
  const struct AcTemplate *templates;
  const struct AcCharacterProfile *characters;
  const struct AcGameFont *fonts;
  /* Which of an archive's scripts it runs. Lent by the list. Blocks. */
  const struct AcScripts *(*list_scripts) (AcList *list);
  /* As ac_game_explain_lump(). */
  char *(*explain) (const AcGame *game, AcList *list, guint index, AcStack *base);
};

typedef struct AcInstallPaths AcInstallPaths;
typedef struct AcPlayProfile AcPlayProfile;

/* Those of profiles/meson.build, then NULL. The first is the default, and the last is no game. */
const AcGame *const *ac_game_list (void);
const AcGame *ac_game_find (const char *id);
const AcGame *ac_game_get_default (void);
/* For lumps that are taken as plain files. */
const AcGame *ac_game_get_plain (void);
/* The game of which this is a port, or else itself. */
const AcGame *ac_game_get_original (const AcGame *game);
/* The profile of the game's port of that name, or NULL. */
const AcGame *ac_game_find_port (const AcGame *game, const char *name);
/* The game, or the port of it that can read this kind of archive. `list` may be NULL. */
const AcGame *ac_game_choose_port (const AcGame *game, AcList *list);
/* The game that the lumps are for, in whatever container. Reads as few as it can. What could be for
 * any game is for the default one, and then `*is_sure` (may be NULL) is FALSE. */
const AcGame *ac_game_guess (AcList *list, const char *file_name, gboolean *is_sure);
/* That guess, with its port chosen. */
const AcGame *ac_game_detect (AcList *list, const char *file_name);
/* The main files of the game where it is usually installed, in load order; may be empty. Blocks. */
GStrv ac_game_find_installed (const AcGame *game);

/* By content and, for what has no signature, by place. Reads the lump's first bytes once. */
const AcType *ac_game_get_type (const AcGame *game, AcList *list, guint index);
/* Never reads: NULL while the content's type is unknown. */
const AcType *ac_game_peek_type (const AcGame *game, AcList *list, guint index);
/* An AcNaming.type_of for the games that descend from Doom. */
const AcType *ac_type_by_place (AcList *list, guint index);
/* The bytes of the entry's name that the game ignores, as a range; FALSE if there are none. */
gboolean ac_game_get_ignored_span (const AcGame *game, AcList *list, guint index, gsize *start,
                                   gsize *end);

/* Whether the game would take the lump for a sprite, whose '\' a PK3 stores as '+'. */
gboolean ac_game_is_sprite (const AcGame *game, AcList *list, guint index);
/* Turns the '+' in the path of such a sprite into what the game reads. Says whether it did. */
gboolean ac_game_spell_sprite (const AcGame *game, char *path);
/* Whether `name` starts with one of the game's own animations for skins. */
gboolean ac_game_has_sprite2 (const AcGame *game, const char *name);
/* Whether it lies in a skin and is named as the game names that skin's sprites. */
gboolean ac_game_is_skin_sprite (const AcGame *game, AcList *list, guint index);
