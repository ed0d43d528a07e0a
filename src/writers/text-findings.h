/* A result's findings as numbered paragraphs. */
#pragma once

#include "writers/text-page.h"

void anemo_text_findings_write (AnemoTextPage *page, AnemoResult *result);
