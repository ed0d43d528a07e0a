/* A table as aligned columns of text, with the reasons for its gaps beneath. */
#pragma once

#include "writers/text-page.h"

void anemo_text_table_write (AnemoTextPage *page, AnemoTable *table);

/* Without a header, in the manner of a list, and with bars wherever it is written. */
void anemo_text_table_write_list (AnemoTextPage *page, AnemoTable *table);
