/* Running a blob through a GConverter, in bounded memory. */
#pragma once

#include "model/ac-blob.h"

typedef struct
{
  GConverter *converter;
  AcChunkFunc func; /* gets what comes out */
  gpointer user_data;
  GCancellable *cancellable;
  guint64 wanted; /* stops once this much has come out; 0 for all */
  /* For a whole file, which may hold several streams in a row: its codec, as errors name it. */
  const char *file_codec;
} AcFilter;

/* `input` must be cheap to read at any offset. */
gboolean ac_filter_run (const AcFilter *self, AcBlob *input, GError **error);
