/* What goes to standard error: in UTF-8, and with nothing that a terminal would act on. */
#pragma once

#include "model/notice.h"

void cli_report_error (const GError *error);
void cli_report_note (const char *message);
void cli_report_notices (const AnemoNotices *notices);
