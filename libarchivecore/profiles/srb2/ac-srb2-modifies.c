/* An add-on that only replaces music, sounds and some menu art does not count as modifying the
 * game: saving stays on, and a player can add it during a netgame. */
#include "profiles/srb2/ac-srb2.h"

#include "game/ac-names.h"
#include "model/ac-blob.h"
#include "model/ac-name.h"

static const char *const harmless_prefixes[] = {
  "D_",       "O_",       "DS",       "ENDOOM",   "PLAYPAL",  "PAL",      "COLORMAP", "CLM",
  "TRANS",    "CONSBACK", "SAVE",     "BLACXLVL", "GAMEDONE", "CONT",     "STNONEX",  "ULTIMATE",
  "SLCT",     "LSSTATIC", "BLANKLV",  "CRFNT",    "NTFNT",    "NTFNO",    "LTFNT",    "TTL",
  "STCFN",    "TNYFN",    "STLIVE",   "CROSHAI",  "INTERSC",  "SPECTILE", "STT",      "YB_",
  "RESULT",   "RACE",     "SRB2BACK", "M_",       "LT",       "HOMING",   "HOMITM",   "CHARFG",
  "CHARBG",   "RECATK",   "RECCLOCK", "NTSATK",   "NTSSONC",  "SLID",     "MINICAPS", "BLUESTAT",
  "BYELSTAT", "ORNGSTAT", "REDSTAT",  "YELSTAT",  "NBRACKET", "NGHTLINK", "NGT",      "NARROW",
  "NREDAR",   "NSS",      "NBON",     "NRNG",     "NHUD",     "CAPS",     "DRILL",    "GRADE",
  "MINUS5",   "NGRTIMER", "MUSICDEF", "SHADERS",  "SH_",      NULL
};

static gboolean
has_harmless_name (const char *const *prefixes, const char *short_name)
{
  for (; *prefixes != NULL; prefixes++)
    if (ac_name_has_prefix (short_name, *prefixes))
      return TRUE;
  return FALSE;
}

static gboolean
is_harmless (AcList *list, guint index, const AcCutName *name, const char *const *prefixes)
{
  AcEntry *entry = list->entries[index];

  if (!ac_list_has_folders (list))
    return ac_blob_peek_size (entry->blob) == 0 || has_harmless_name (prefixes, name->short_name);
  if (ac_list_is_folder_entry (list, index))
    return TRUE;
  return (name->place == AC_SECTION_NONE || name->place == AC_SECTION_MAPS)
         && !ac_name_has_prefix (entry->name, "Fades/")
         && has_harmless_name (prefixes, name->short_name);
}

guint
ac_srb2_find_modifier_except (AcList *list, const char *const *prefixes)
{
  const AcNames *names = ac_names (list);

  for (guint i = 0; i < list->length; i++)
    if (!is_harmless (list, i, &names->names[i], prefixes))
      return i;
  return AC_NONE;
}

guint
ac_srb2_find_modifier (AcList *list)
{
  return ac_srb2_find_modifier_except (list, harmless_prefixes);
}
