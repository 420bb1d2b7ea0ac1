/* What a name stands for, to see or hear: a picture, an animation, a colour's ramp or a sound. */
#pragma once

#include "features/text/ls-text-question.h"
#include "shell/ls-tab.h"

typedef struct LsNameSample LsNameSample;

/* For a worker. NULL if the name stands for none of those. */
LsNameSample *ls_name_sample_load (LsContext *context, AcDraft *draft, const AcHover *hover,
                                   GCancellable *cancellable);
void ls_name_sample_free (LsNameSample *self);
/* Takes over the sample. A sound stops when the widget goes. */
GtkWidget *ls_name_sample_new_widget (LsNameSample *self, LsTab *tab, gboolean plays_at_once);
