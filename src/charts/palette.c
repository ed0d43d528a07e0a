/* A shade for each meaning. The kinds of time differ from each other, and so do the first eight
 * graphs, under all three kinds of colour blindness; the tests hold them to that. */
#include "charts/theme.h"

/* For the light style, then the dark. */
typedef guint32 Shades[2];

static const Shades meanings[ANEMO_COLOR_FIRST_GRAPH] = {
  [ANEMO_COLOR_ACCENT] = { 0x3584e4, 0x62a0ea },
  [ANEMO_COLOR_MUTED] = { 0xb0afb4, 0x838287 },
  [ANEMO_COLOR_GOOD] = { 0x1b9a8a, 0x4fd0bc },
  [ANEMO_COLOR_BAD] = { 0xc7361f, 0xf2644a },
  [ANEMO_COLOR_OF_PART (ANEMO_PART_COMPILE)] = { 0x9376dd, 0xbd7be6 },
  [ANEMO_COLOR_OF_PART (ANEMO_PART_COPY_IN)] = { 0x43b0f0, 0x7dcdf1 },
  [ANEMO_COLOR_OF_PART (ANEMO_PART_KERNEL)] = { 0x189c85, 0x3bbd99 },
  [ANEMO_COLOR_OF_PART (ANEMO_PART_COPY_OUT)] = { 0xe8743c, 0xed8e63 },
  [ANEMO_COLOR_OF_PART (ANEMO_PART_DISPATCH)] = { 0xe0aa26, 0xf1cb4e },
  [ANEMO_COLOR_OF_PART (ANEMO_PART_OTHER)] = { 0xaaaaaa, 0x8b8a8b },
};

static const Shades graphs[] = {
  { 0x3f71d2, 0x5a96fb }, { 0x236072, 0x348ca9 }, { 0xd75a7a, 0xe2527b }, { 0xae7601, 0xcaa126 },
  { 0x5f3b97, 0xb9adff }, { 0x8ebc5e, 0xa2e084 }, { 0xdb9fd2, 0xffaec9 }, { 0x875039, 0xba7125 },
};

/* Each further round of graphs repeats the shades, drawn this far towards a neutral. */
static const struct
{
  Shades towards;
  double amount;
} rounds[] = {
  { { 0x000000, 0xffffff }, 0 },
  { { 0xa8a8b0, 0xffffff }, 0.42 },
  { { 0x202028, 0x909098 }, 0.38 },
};

AnemoRgba
anemo_palette_get (AnemoColor color, gboolean dark)
{
  guint style = dark ? 1 : 0;

  if (color < ANEMO_COLOR_FIRST_GRAPH)
    return anemo_rgba_from_hex (meanings[color][style]);

  guint graph = color - ANEMO_COLOR_FIRST_GRAPH;
  gsize round = graph / G_N_ELEMENTS (graphs) % G_N_ELEMENTS (rounds);
  return anemo_rgba_mix (anemo_rgba_from_hex (graphs[graph % G_N_ELEMENTS (graphs)][style]),
                         anemo_rgba_from_hex (rounds[round].towards[style]), rounds[round].amount);
}
