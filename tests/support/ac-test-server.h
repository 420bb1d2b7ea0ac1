/* An HTTP and an FTP server on 127.0.0.1 that serve a folder, from threads of their own. */
#pragma once

#include <gio/gio.h>

typedef struct AcTestServer AcTestServer;

/* How it misbehaves. All zeros is a good server. */
typedef struct
{
  guint status;         /* answers every HTTP request with this */
  const char *redirect; /* answers the next HTTP request with a redirect to this */
  gsize cut_after;      /* closes the connection after this many bytes of content */
  gboolean stalls;      /* goes silent instead of closing, or of answering if `cut_after` is 0 */
  gboolean no_ranges;   /* HTTP sends the whole file; FTP refuses REST */
  gboolean no_length;   /* HTTP does not say how much is coming */
  gboolean no_etag;     /* HTTP has only the date */
  gboolean one_etag;    /* HTTP gives every file the same ETag */
  gboolean by_proxy;    /* HTTP's success is 203 */
  gboolean again;       /* the redirect answers every request for "latest", and no other */
} AcTestFaults;

typedef struct
{
  guint requests; /* HTTP requests, and FTP's RETR */
  guint64 bytes;  /* of content */
} AcTestTraffic;

/* Unsets the proxy variables, for programs that the test runs too. Call it before any thread
 * starts. */
void ac_test_forget_proxies (void);

AcTestServer *ac_test_server_new (const char *folder);
void ac_test_server_free (AcTestServer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcTestServer, ac_test_server_free)

/* `scheme` is "http" or "ftp". Interned. */
const char *ac_test_server_url (AcTestServer *self, const char *scheme, const char *name);
void ac_test_server_set_faults (AcTestServer *self, AcTestFaults faults);
/* What was served since the last call. */
AcTestTraffic ac_test_server_take_traffic (AcTestServer *self);
/* Whether a connection has gone silent, as the faults asked. */
gboolean ac_test_server_is_stalling (AcTestServer *self);
