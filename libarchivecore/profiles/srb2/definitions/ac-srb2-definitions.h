/* The readers of SRB2's lumps of definitions. */
#pragma once

#include "index/ac-mention.h"

extern const AcMentionReader ac_srb2_soc_mentions;
extern const AcMentionReader ac_srb2_skin_mentions, ac_srb2_skin_patch_mentions;
extern const AcMentionReader ac_srb2_musicdef_mentions;
extern const AcMentionReader ac_srb2_sprtinfo_mentions, ac_srb2_trnslate_mentions;
extern const AcMentionReader ac_srb2_textures_mentions, ac_srb2_animdefs_mentions;

/* One of those, or NULL. */
const AcMentionReader *ac_srb2_find_definition_reader (const AcGame *game, AcList *list,
                                                       guint index);
/* Whether a level header of this archive names the lump in RunSOC. Blocks. */
gboolean ac_srb2_is_level_soc (AcList *list, guint index);
