/* Stands in for a GVfs backend: far:///PATH is the local file, but has no path and is not native.
 */
#pragma once

void test_far_file_register (void);
