/* Mends the names that GTK's own widgets give to screen readers. */
#pragma once

/* Call it once, after GTK has started. It covers every widget that is shown from then on. */
void anemo_mend_toolkit_names (void);
