/* Telling add-ons for Kart and Ring Racers from SRB2's. Those that take a list read a few lumps. */
#pragma once

#include "model/ac-list.h"

/* By the prefixes that add-ons are published under, such as KL_ and DRB_. */
gboolean ac_kart_is_file_name (const char *file_name);
gboolean ac_ring_racers_is_file_name (const char *file_name);

gboolean ac_kart_has_signs (AcList *list);
gboolean ac_ring_racers_has_signs (AcList *list);
