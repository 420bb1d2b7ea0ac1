/* The warnings that SRB2 prints, and the lumps that they name. */
#include "profiles/srb2/ac-srb2-play.h"

#include "game/ac-names.h"

/* The game puts its colour codes around the first word. */
#define ALERT "^[\\x80-\\x8f]*(WARNING|ERROR|I_Error\\(\\)):[\\x80-\\x8f ]*(.+)"
#define LOADING "^Loading (SOC|main config|object config|Lua script) from ([^|]*)\\|?(.*)"
#define LUA_PLACE "^\\s*(.+?):([0-9]+): *(.*)"
#define SOC_PLACE "^Line ([0-9]+): *(.*)"
#define MUSICDEF_PLACE "^MUSICDEF: (.*) \\(file (.*), line ([0-9]+)\\)"

/* Lua calls a script "FILE|lump", and keeps only the end of a long one, after "...". */
static guint
find_chunk (AcPlayLog *log, const char *chunk)
{
  gboolean is_cut = g_str_has_prefix (chunk, "...");
  g_auto (GStrv) parts = g_strsplit (is_cut ? chunk + 3 : chunk, "|", 2);

  if (g_strv_length (parts) == 2)
    return g_str_has_suffix (log->path, parts[0]) ? ac_list_find_name (log->list, parts[1])
                                                  : AC_NONE;

  for (guint i = 0; is_cut && parts[0] != NULL && i < log->list->length; i++)
    if (g_str_has_suffix (log->list->entries[i]->name, parts[0]))
      return i;
  return AC_NONE;
}

char *
ac_srb2_play_locate (AcPlayLog *log, AcPlayMessage *message, const char *text)
{
  g_auto (GStrv) soc = ac_play_log_match (log, SOC_PLACE, text);
  g_auto (GStrv) lua = ac_play_log_match (log, LUA_PLACE, text);
  g_auto (GStrv) musicdef = ac_play_log_match (log, MUSICDEF_PLACE, text);

  if (soc != NULL)
    return g_strdup (ac_play_log_place (log, message, log->reading, soc[1]) ? soc[2] : text);
  if (lua != NULL && ac_play_log_place (log, message, find_chunk (log, lua[1]), lua[2]))
    return g_strdup (lua[3]);
  if (musicdef != NULL && g_str_equal (musicdef[2], log->path)
      && ac_play_log_place (log, message, ac_names_find (log->list, "MUSICDEF", 0), musicdef[3]))
    return g_strdup (musicdef[1]);
  return lua != NULL || musicdef != NULL ? g_strdup (text) : NULL;
}

static void
note_loading (AcPlayLog *log, const char *what, const char *file, const char *lump)
{
  if (!g_str_equal (file, log->path) || g_str_equal (what, "Lua script"))
    log->reading = AC_NONE;
  else if (g_str_equal (what, "SOC"))
    log->reading = ac_list_find_name (log->list, lump);
  else
    log->reading = ac_names_find (log->list, what[0] == 'm' ? "MAINCFG" : "OBJCTCFG", 0);
}

/* An error inside one of the game's own functions is placed by the first script that called it. */
static void
follow_traceback (AcPlayLog *log, const char *line)
{
  g_auto (GStrv) frame = ac_play_log_match (log, LUA_PLACE, line);
  guint index = frame != NULL ? find_chunk (log, frame[1]) : AC_NONE;

  if (index != AC_NONE)
    {
      g_clear_pointer (&log->unplaced->name, g_free);
      ac_play_log_place (log, g_steal_pointer (&log->unplaced), index, frame[2]);
    }
}

char *
ac_srb2_play_read_line (AcPlayLog *log, const char *line)
{
  g_auto (GStrv) alert = ac_play_log_match (log, ALERT, line);
  g_auto (GStrv) loading = ac_play_log_match (log, LOADING, line);

  if (alert != NULL)
    {
      ac_play_log_add (log, alert[1][0] != 'W', alert[2]);
      return g_strconcat (alert[1], ": ", alert[2], NULL);
    }

  if (loading != NULL)
    note_loading (log, loading[1], loading[2], loading[3]);
  else if (line[0] == '\t' && log->unplaced != NULL)
    follow_traceback (log, line);
  return NULL;
}
