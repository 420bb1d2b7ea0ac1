/* Pictures that show one after another, as an object's states do; or only one. */
#pragma once

#include "media/picture/ac-picture.h"
#include "script/ac-states.h"
#include "shell/ls-context.h"

#include <gtk/gtk.h>

typedef struct LsFilm LsFilm;

/* These two are for a worker. Each takes NULL, and then gives it. */
LsFilm *ls_film_load (LsContext *context, const AcShots *shots, GCancellable *cancellable);
LsFilm *ls_film_new_still (const AcPicture *picture);
void ls_film_free (LsFilm *self);
/* Whether both show the same, so that one that is playing need not start again. */
gboolean ls_film_equal (const LsFilm *a, const LsFilm *b);

/* A widget that takes over the film, and plays it for as long as it lasts. */
GtkWidget *ls_film_new_player (LsFilm *self);
