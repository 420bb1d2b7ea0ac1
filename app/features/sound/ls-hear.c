#include "features/sound/ls-hear.h"

#include "hooks/ac-hooks.h"
#include "index/ac-resolve.h"
#include "widgets/ls-audio.h"

#include <glib/gi18n.h>

typedef struct
{
  char *name;
  LsVoice *voice;
} Hearing;

static gboolean
load (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Hearing *self = data;
  AcDefinition found = ac_resolve (context->game, context->stack, AC_NAME_LUMP, self->name);
  AcSamples *samples;

  if (found.list == NULL)
    return ac_fail (error, AC_ERROR_NOT_FOUND,
                    _ ("The sound is not in this archive, nor in the game’s files"))
           || ac_fail_at (error, self->name);
  samples = ac_decode_blob (found.list->entries[found.index]->blob, NULL, AC_TYPE_SAMPLES,
                            &(AcConvertOptions){ .cancellable = cancellable }, error);
  if (samples == NULL)
    return ac_fail_at (error, self->name);
  self->voice = ls_voice_new (samples);
  return ac_samples_check_format (samples, error) && ls_audio_open (error);
}

static void
play (LsTab *tab, gpointer data)
{
  LsVoice *voice = g_steal_pointer (&((Hearing *) data)->voice);

  g_object_set_data_full (G_OBJECT (tab), "heard-voice", voice, (GDestroyNotify) ls_voice_free);
  ls_voice_play (voice, 0);
}

static void
free_hearing (gpointer data)
{
  g_autofree Hearing *self = data;

  g_free (self->name);
  g_clear_pointer (&self->voice, ls_voice_free);
}

void
ls_hear_sound (LsTab *tab, const char *name)
{
  ls_tab_run_job (tab, _ ("Play the sound"), NULL, load, play,
                  g_memdup2 (&(Hearing){ g_strdup (name) }, sizeof (Hearing)), free_hearing);
}
