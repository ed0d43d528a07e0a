/* A result's source code as numbered lines of plain text. */
#pragma once

#include "writers/text-page.h"

void anemo_text_listings_write (AnemoTextPage *page, AnemoResult *result);
