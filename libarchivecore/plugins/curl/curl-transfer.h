/* One request, made with libcurl. */
#pragma once

#include "model/ac-interfaces.h"

/* A server that says nothing for this long is given up on. $LUMPSMITH_TIMEOUT changes it. */
#define TRANSFER_TIMEOUT_SECONDS 30
#define TRANSFER_MAX_REDIRECTS 10

/* What a server tells about a file, for asking later whether it has changed. */
typedef struct
{
  char etag[256];  /* may be empty */
  gint64 modified; /* Unix time, or 0 */
  guint64 size;
  guint8 origin[32]; /* SHA-256 of the address that answered: the rest holds only there */
} Version;

typedef struct
{
  const char *url;
  const AcFetchOptions *options;
  gboolean whole;       /* ignore the options' range */
  gboolean facts_only;  /* ask for the version, and no content */
  const Version *known; /* for HTTP to answer that it is unchanged; may be NULL */
  AcOutput *output;

  /* The outcome. */
  Version version;
  gboolean unchanged;
  gboolean got_range;
  gboolean range_refused; /* set with an error */
} Transfer;

gboolean transfer_run (Transfer *self, GError **error);
