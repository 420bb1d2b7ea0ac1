#pragma once

#include "lsp/lsp-frames.h"
#include "lsp/lsp-json.h"
#include "lsp/lsp-server.h"

#include <glib/gi18n.h>

struct LspServer
{
  const LspOptions *options;
  LspWriteFunc write;
  gpointer user_data;
  LspFrames frames;
  LspProject *project;  /* NULL until initialized */
  AcJson *capabilities; /* the client's for text documents, or NULL */
  gboolean is_shut_down;
  gboolean has_exited;

  /* For lsp-findings.c. */
  guint idle;
  GCancellable *checking; /* while a check runs */
  gboolean is_stale;
  gboolean needs_preparing;
  gboolean has_named_unchecked;
  AcReport *report;      /* the latest, or NULL */
  GHashTable *published; /* by URI, what was last sent where that was not nothing */
};

/* One request. Its result is null unless some is written. */
typedef struct
{
  LspServer *server;
  LspProject *project;
  AcJson *params;
  GString *result;

  /* For one about a document. */
  LspBuffer *buffer;
  LspBuffer *closed; /* the same, if it is for this request only */
  const LspText *text;
  AcDraft *draft;
  gsize at;
} LspRequest;

typedef gboolean (*LspHandler) (LspRequest *request, GError **error);

/* The domain of an error whose code is the protocol's. Any other says that a request failed. */
#define LSP_ERROR g_quark_from_static_string ("lsp-error")
/* Says that the member is missing or of the wrong type, and returns FALSE. */
gboolean lsp_fail_member (GError **error, const char *path);

typedef enum
{
  LSP_WARNING = 2,
  LSP_INFORMATION = 3,
} LspMessageType;

void lsp_server_notify (LspServer *self, const char *method, const char *params);
void lsp_server_show (LspServer *self, LspMessageType type, const char *message);

/* In lsp-findings.c. The first is for LspProject.changed. */
void lsp_findings_queue (gpointer server, gboolean is_typing);
/* Waits for a check that is running. */
void lsp_findings_stop (LspServer *self);
gboolean lsp_list_actions (LspRequest *request, GError **error);

/* In lsp-requests.c. */
gboolean lsp_complete (LspRequest *request, GError **error);
gboolean lsp_hover (LspRequest *request, GError **error);
gboolean lsp_show_signature (LspRequest *request, GError **error);
gboolean lsp_find_definitions (LspRequest *request, GError **error);
gboolean lsp_find_references (LspRequest *request, GError **error);
gboolean lsp_prepare_rename (LspRequest *request, GError **error);
gboolean lsp_rename (LspRequest *request, GError **error);
gboolean lsp_list_symbols (LspRequest *request, GError **error);
gboolean lsp_search_symbols (LspRequest *request, GError **error);
