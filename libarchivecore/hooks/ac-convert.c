#include "hooks/ac-convert.h"

#include "hooks/ac-registry.h"
#include "hooks/ac-wrapper.h"

#include <glib/gi18n-lib.h>

static const AcConvertOptions no_options;

AcResource *
ac_resource_new (const char *type, AcBlob *blob)
{
  AcResource *self = g_new0 (AcResource, 1);

  self->type = g_intern_string (type);
  self->blob = blob;
  return self;
}

AcResource *
ac_resource_new_object (const char *type, gpointer object, GDestroyNotify free_object)
{
  AcResource *self = ac_resource_new (type, NULL);

  self->object = object;
  self->free_object = free_object;
  return self;
}

void
ac_resource_free (AcResource *self)
{
  if (self == NULL)
    return;
  g_clear_pointer (&self->blob, ac_blob_unref);
  if (self->object != NULL && self->free_object != NULL)
    self->free_object (self->object);
  g_free (self);
}

/* The types met so far on a chain, latest first. No chain returns to one. */
typedef struct Trail Trail;
struct Trail
{
  const char *type;
  const Trail *earlier;
};

static gboolean
trail_has (const Trail *trail, const char *type)
{
  while (trail != NULL && trail->type != type)
    trail = trail->earlier;
  return trail != NULL;
}

/* The length of the shortest chain between two interned types that avoids `trail`, or AC_NONE. */
static guint
count_steps (const char *from, const char *to, const Trail *trail)
{
  g_autoptr (GPtrArray) reached = NULL;
  guint next = 0;

  if (from == to)
    return 0;

  reached = g_ptr_array_sized_new (16);
  g_ptr_array_add (reached, (gpointer) from);
  for (guint steps = 1; next < reached->len && steps < AC_MAX_CHAIN; steps++)
    for (guint end = reached->len; next < end; next++)
      AC_FOR_EACH_HOOK (hook, AC_HOOK_CONVERTER)
      {
        if (hook->from != reached->pdata[next] || trail_has (trail, hook->to))
          continue;
        if (hook->to == to)
          return steps;
        if (!g_ptr_array_find (reached, hook->to, NULL))
          g_ptr_array_add (reached, (gpointer) hook->to);
      }
  return AC_NONE;
}

gboolean
ac_can_convert (const char *from, const char *to)
{
  return count_steps (g_intern_string (from), g_intern_string (to), NULL) != AC_NONE;
}

typedef struct
{
  AcHook *hook;
  guint steps; /* that remain after it */
} Step;

static int
compare_steps (gconstpointer a, gconstpointer b)
{
  const Step *one = a;
  const Step *other = b;
  int fallback = (one->hook->order == AC_HOOK_FALLBACK) - (other->hook->order == AC_HOOK_FALLBACK);

  return fallback != 0 ? fallback : (int) one->steps - (int) other->steps;
}

/* The converters that lead on from the trail's end: shortest way first, and fallbacks last. */
static GArray *
find_steps (const Trail *trail, const char *to)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (Step));

  AC_FOR_EACH_HOOK (hook, AC_HOOK_CONVERTER)
  if (hook->from == trail->type && !trail_has (trail, hook->to))
    {
      Step step = { hook, count_steps (hook->to, to, trail) };

      if (step.steps != AC_NONE)
        g_array_append_val (steps, step);
    }
  g_array_sort (steps, compare_steps);
  return steps;
}

static AcResource *
run_converter (AcHook *hook, const AcResource *input, const AcConvertOptions *options,
               GError **error)
{
  const AcConverter *converter = ac_hook_load (hook);

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (converter != NULL)
    return converter->convert (input, options, error);

  ac_decline (error);
  return NULL;
}

/* Reports the first failure, or declines if every converter did. */
static AcResource *
give_up (AcAttempts *attempts, GError **error)
{
  if (!ac_attempts_propagate (attempts, error))
    ac_decline (error);
  return NULL;
}

static AcResource *
follow_chain (const AcResource *input, const char *to, const Trail *trail,
              const AcConvertOptions *options, GError **error)
{
  g_autoptr (GArray) steps = find_steps (trail, to);
  g_auto (AcAttempts) attempts = { 0 };

  for (guint i = 0; i < steps->len; i++)
    {
      AcHook *hook = g_array_index (steps, Step, i).hook;
      g_autoptr (AcResource) made = NULL;
      AcResource *result = NULL;
      GError *failure = NULL;

      if (!ac_attempts_allow (&attempts, hook))
        continue;

      made = run_converter (hook, input, options, &failure);
      if (made != NULL && hook->to == to)
        return g_steal_pointer (&made);
      if (made != NULL)
        result = follow_chain (made, to, &(Trail){ hook->to, trail }, options, &failure);
      if (result != NULL)
        return result;
      ac_attempts_note (&attempts, hook, failure);
    }

  return give_up (&attempts, error);
}

static AcResource *
convert_plain (const AcResource *input, const char *to, const AcConvertOptions *options,
               GError **error)
{
  Trail start = { g_intern_string (input->type), NULL };
  g_autoptr (GError) failure = NULL;
  AcResource *result;

  if (start.type == to)
    {
      /* An object cannot be copied, so the result only borrows it. */
      result = ac_resource_new (to, input->blob != NULL ? ac_blob_ref (input->blob) : NULL);
      result->object = input->object;
      return result;
    }

  result = follow_chain (input, to, &start, options, &failure);
  if (g_error_matches (failure, AC_ERROR, AC_ERROR_DECLINED))
    ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("Cannot convert %s to %s"), input->type, to);
  else if (result == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return result;
}

static AcResource *
convert_unwrapped (const AcResource *input, const AcCodec *wrapper, const char *to,
                   const AcConvertOptions *options, GError **error)
{
  AcBlob *blob = ac_wrapper_unwrap (wrapper, input->blob, options->cancellable, error);
  g_autoptr (AcResource) inner = NULL;

  if (blob == NULL)
    return NULL;
  inner = ac_resource_new (g_str_equal (to, AC_TYPE_UNKNOWN) ? to : ac_blob_get_type (blob)->mime,
                           blob);
  return convert_plain (inner, to, options, error);
}

AcResource *
ac_convert (const AcResource *input, const char *to, const AcConvertOptions *options,
            GError **error)
{
  const AcCodec *wrapper = input->blob != NULL ? ac_wrapper_for_type (input->type) : NULL;

  to = g_intern_string (to);
  if (options == NULL)
    options = &no_options;

  if (wrapper != NULL && !ac_can_convert (input->type, to))
    return convert_unwrapped (input, wrapper, to, options, error);
  return convert_plain (input, to, options, error);
}

AcResource *
ac_hooks_convert_next (const AcConverter *self, const AcResource *input,
                       const AcConvertOptions *options, GError **error)
{
  AcHook *own = ac_registry_find (AC_HOOK_CONVERTER, self);
  const char *from = g_intern_string (input->type);
  g_auto (AcAttempts) attempts = { 0 };

  for (AcHook *hook = own != NULL ? ac_hook_next (own) : NULL; hook != NULL;
       hook = ac_hook_next (hook))
    if (hook->from == from && hook->to == own->to && ac_hook_load (hook) != self
        && ac_attempts_allow (&attempts, hook))
      {
        GError *failure = NULL;
        AcResource *result =
            run_converter (hook, input, options != NULL ? options : &no_options, &failure);

        if (result != NULL)
          return result;
        ac_attempts_note (&attempts, hook, failure);
      }

  return give_up (&attempts, error);
}

static AcResource *
convert_from_blob (AcBlob *blob, const char *from, const char *to, const AcConvertOptions *options,
                   GError **error)
{
  AcResource input = { .type =
                           g_intern_string (from != NULL ? from : ac_blob_get_type (blob)->mime),
                       .blob = blob };

  /* Content that cannot be read has no type, and the reason is what the user needs. */
  if (g_str_equal (input.type, AC_TYPE_UNKNOWN))
    {
      g_autoptr (GBytes) head = ac_blob_read_head (blob, AC_PROBE_SIZE, error);

      if (head == NULL)
        return NULL;
    }
  return ac_convert (&input, to, options, error);
}

AcBlob *
ac_convert_blob (AcBlob *blob, const char *from, const char *to, const AcConvertOptions *options,
                 GError **error)
{
  g_autoptr (AcResource) result = convert_from_blob (blob, from, to, options, error);

  if (result == NULL)
    return NULL;
  if (result->blob == NULL)
    ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("%s is not a type of file"), to);
  return g_steal_pointer (&result->blob);
}

gpointer
ac_decode_blob (AcBlob *blob, const char *from, const char *to, const AcConvertOptions *options,
                GError **error)
{
  g_autoptr (AcResource) result = convert_from_blob (blob, from, to, options, error);

  if (result == NULL)
    return NULL;
  if (result->object == NULL)
    ac_fail (error, AC_ERROR_CANNOT_CONVERT, _ ("%s is not a decoded type"), to);
  return g_steal_pointer (&result->object);
}
