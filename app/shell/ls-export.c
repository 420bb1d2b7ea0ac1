#include "shell/ls-export.h"

#include "model/ac-name.h"
#include "model/ac-os.h"

#include <glib/gi18n.h>

typedef struct
{
  const LsExporter *exporter;
  gpointer data;
  GStrv extensions; /* NULL if any name will do */
  char *path;
  gboolean force;
  char *obstacle; /* what is in the way */
} Export;

static Export *
export_new (const LsExporter *exporter, gpointer data)
{
  Export *self = g_rc_box_new (Export);

  *self = (Export){ exporter, data };
  return self;
}

static void
export_clear (gpointer data)
{
  Export *self = data;

  if (self->exporter->free_data != NULL)
    self->exporter->free_data (self->data);
  g_strfreev (self->extensions);
  g_free (self->path);
  g_free (self->obstacle);
}

static void
export_unref (gpointer self)
{
  g_rc_box_release_full (self, export_clear);
}

static gboolean
write_in_worker (LsContext *context, gpointer data, GCancellable *cancellable, GError **error)
{
  Export *self = data;
  g_autoptr (GError) failure = NULL;

  if (self->exporter->write (context, self->path, self->force, self->data, cancellable, &failure))
    return TRUE;

  if (!self->force
      && (g_error_matches (failure, AC_ERROR, AC_ERROR_EXISTS)
          || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_EXISTS)))
    self->obstacle = g_strdup (failure->message);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return self->obstacle != NULL;
}

static void start (LsTab *tab, Export *self);

static void
on_replace (gpointer tab, gboolean accepted, gpointer data)
{
  ((Export *) data)->force = TRUE;
  start (tab, data);
}

static void
ask_to_replace (LsTab *tab, Export *self, const char *heading, const char *body)
{
  ls_ask (tab, &(LsQuestion){ heading, body, _ ("_Replace"), .destructive = TRUE }, on_replace,
          g_rc_box_acquire (self), export_unref);
}

static void
on_written (LsTab *tab, gpointer data)
{
  Export *self = data;
  g_autofree char *obstacle = g_steal_pointer (&self->obstacle);
  g_autofree char *name = g_filename_display_basename (self->path);

  if (obstacle != NULL)
    {
      g_autofree char *body =
          g_strdup_printf (_ ("%s\n\nAny other such file is replaced too."), obstacle);

      ask_to_replace (tab, self, _ ("Replace Existing Files?"), body);
    }
  else if (self->exporter->done != NULL)
    self->exporter->done (tab, self->path, self->data);
  else
    ls_tab_toast (tab, _ ("Exported %s"), name);
}

static void
start (LsTab *tab, Export *self)
{
  ac_document_flush (ls_tab_get_document (tab));
  ls_tab_run_job (tab, _ (self->exporter->label), NULL, write_in_worker, on_written,
                  g_rc_box_acquire (self), export_unref);
}

static void
on_chosen (gpointer tab, const char *const *paths, gpointer data)
{
  Export *self = data;
  g_autofree char *extension = g_ascii_strdown (ac_name_extension (paths[0]), -1);
  gboolean fits = self->extensions == NULL
                  || g_strv_contains ((const char *const *) self->extensions, extension);

  self->path = fits ? g_strdup (paths[0]) : g_strconcat (paths[0], ".", self->extensions[0], NULL);

  /* The chooser has asked only about the name as it was typed. */
  if (!fits && ac_os_test (self->path, G_FILE_TEST_EXISTS))
    {
      g_autofree char *name = g_filename_display_basename (self->path);
      g_autofree char *body = g_strdup_printf (_ ("%s exists already."), name);

      ask_to_replace (tab, self, _ ("Replace the File?"), body);
    }
  else
    start (tab, self);
}

void
ls_export (LsTab *tab, const LsChooser *chooser, const LsExporter *exporter, gpointer data)
{
  Export *self = export_new (exporter, data);

  if (chooser->extensions != NULL)
    self->extensions = g_strsplit (chooser->extensions, " ", -1);
  ls_choose (tab, chooser, on_chosen, self, export_unref);
}

void
ls_export_to (LsTab *tab, const char *path, const LsExporter *exporter, gpointer data)
{
  Export *self = export_new (exporter, data);

  self->path = g_strdup (path);
  start (tab, self);
  export_unref (self);
}
