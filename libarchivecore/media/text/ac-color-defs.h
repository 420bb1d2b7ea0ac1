/* The skin colours that scripts define. */
#pragma once

#include "media/text/ac-lua-tree.h"
#include "media/text/ac-soc.h"

typedef struct
{
  char slot[64]; /* upper case: "SKINCOLOR_MINT" */
  char name[33]; /* "" if none is given; not always UTF-8 */
  guint8 ramp[16];
  guint line;
} AcColorDef;

/* These append to a GArray of AcColorDef the colours whose ramp is written in plain numbers. */
void ac_color_defs_add_soc (GArray *colors, const AcSoc *soc);
/* Reads `skincolors[SKINCOLOR_X] = { name = "X", ramp = { … } }`, with or without the keys. */
void ac_color_defs_add_lua (GArray *colors, const AcLuaTree *tree, const AcLuaNode *assignment);
