#include "shell/ls-links.h"

#include "shell/ls-dialogs.h"
#include "shell/ls-settings.h"

#include <glib/gi18n.h>

#define KEY "followed-links"

typedef struct
{
  GPtrArray *links;
  GFunc retry;
  gpointer data;
  GDestroyNotify free_data;
} Question;

static void
question_free (gpointer data)
{
  Question *self = data;

  if (self->free_data != NULL)
    self->free_data (self->data);
  g_ptr_array_unref (self->links);
  g_free (self);
}

void
ls_links_recall (void)
{
  g_autoptr (GVariant) table = g_settings_get_value (ls_settings_get (NULL), KEY);
  GVariantIter iter;
  const char *uri;
  GStrv targets;

  g_variant_iter_init (&iter, table);
  while (g_variant_iter_next (&iter, "{&s^aay}", &uri, &targets))
    {
      g_autofree char *root = g_filename_from_uri (uri, NULL, NULL);

      for (guint i = 0; root != NULL && targets[i] != NULL; i++)
        ac_links_allow (root, targets[i]);
      g_strfreev (targets);
    }
}

/* Kept, since recovery and the game's files open folders with nobody there to ask. */
static void
allow (GPtrArray *links)
{
  const char *root = ((AcLink *) links->pdata[0])->root;
  g_autofree char *uri = g_filename_to_uri (root, NULL, NULL);
  g_auto (GStrv) old = ls_settings_dup_paths (KEY, uri), all = NULL;
  g_autoptr (GStrvBuilder) targets = g_strv_builder_new ();

  if (old != NULL)
    g_strv_builder_addv (targets, (const char **) old);
  for (guint i = 0; i < links->len; i++)
    {
      const AcLink *link = links->pdata[i];

      ac_links_allow (root, link->target);
      g_strv_builder_add (targets, link->target);
    }
  all = g_strv_builder_end (targets);
  ls_settings_set_paths (KEY, uri, (const char *const *) all);
}

static void
on_answered (gpointer owner, gboolean accepted, gpointer data)
{
  const Question *self = data;

  allow (self->links);
  if (self->retry != NULL)
    self->retry (owner, self->data);
  else
    ls_tell (owner, _ ("Links Allowed"), _ ("Try again, and they will be followed."), NULL);
}

void
ls_links_ask (gpointer owner, const GError *error, GFunc retry, gpointer data,
              GDestroyNotify free_data)
{
  GPtrArray *links = ac_error_get_links (error);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_basename (((AcLink *) links->pdata[0])->root);
  g_autofree char *body = g_strdup_printf (
      _ ("These links lead out of %s, or into .git. If you follow them, what they lead to goes into your builds, and your edits change it. A line in .lumpignore leaves a link out."),
      name);
  Question *self = g_new (Question, 1);

  *self = (Question){ g_ptr_array_ref (links), retry, data, free_data };
  for (guint i = 0; i < links->len; i++)
    g_ptr_array_add (lines, ac_link_describe (links->pdata[i]));
  ls_ask (owner,
          &(LsQuestion){ _ ("Follow Symbolic Links?"), body, _ ("_Follow Links"),
                         .destructive = TRUE, .extra = ls_lines_new (lines) },
          on_answered, self, question_free);
}
