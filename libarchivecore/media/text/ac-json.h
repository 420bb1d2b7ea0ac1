/* Reading JSON. */
#pragma once

#include "media/text/ac-text.h"

#define AC_JSON_MAX_DEPTH 64

typedef enum
{
  AC_JSON_NULL,
  AC_JSON_FLAG,
  AC_JSON_INT,
  AC_JSON_REAL, /* its value is not kept */
  AC_JSON_STRING,
  AC_JSON_ARRAY,
  AC_JSON_OBJECT,
} AcJsonKind;

/* A value, in a GRcBox. */
typedef struct
{
  AcJsonKind kind;
  char *name; /* of an object's member */
  char *text;
  gint64 number;
  GPtrArray *items;
} AcJson;

AcJson *ac_json_parse (GBytes *content, GError **error);
void ac_json_unref (AcJson *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcJson, ac_json_unref)

/* These follow members' names that are divided by dots; a number stands for an item of an array.
 * `node` may be NULL. What is not there, or is of another type, gives NULL or FALSE. */
AcJson *ac_json_get (AcJson *node, const char *path);
GPtrArray *ac_json_get_array (AcJson *node, const char *path);
const char *ac_json_get_string (AcJson *node, const char *path);
gboolean ac_json_get_flag (AcJson *node, const char *path);
gboolean ac_json_get_int (AcJson *node, const char *path, gint64 *value);
