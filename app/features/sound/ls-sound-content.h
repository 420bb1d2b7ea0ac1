/* What the sound viewer shows, loaded in a worker. */
#pragma once

#include "edits/ac-song.h"
#include "shell/ls-context.h"
#include "widgets/ls-audio.h"

typedef struct
{
  LsVoice *voice;
  AcSamples *samples; /* the voice's: for its format, tags and tracks only */
  AcSong *song;
  GBytes *peaks; /* NULL for a long sound, which is measured while it shows */
  AcBlob *blob;
  guint track;
  double loop;
  gboolean is_sampled;
  gboolean shows_loop;
  gboolean can_edit_loop;
} LsSoundContent;

LsSoundContent *ls_sound_content_load (LsContext *context, guint track, GCancellable *cancellable,
                                       GError **error);
void ls_sound_content_free (LsSoundContent *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSoundContent, ls_sound_content_free)

/* Takes what the archive says about the song from a `newer` load of the same lump, and frees that.
 */
void ls_sound_content_take_song (LsSoundContent *self, LsSoundContent *newer);

/* The stack whose MUSICDEFs the game reads, or NULL if it has none. */
AcStack *ls_sound_get_musicdef_stack (LsContext *context);
