/* A table's rows as a tree, in which each row's labels are a path from the root. */
#pragma once

#include "charts/data.h"

typedef struct AnemoNode AnemoNode;

struct AnemoNode
{
  AnemoNode *parent;
  GPtrArray *children; /* in the table's order, or by size if of one colour; NULL for a leaf */
  char *name;          /* NULL for the root */
  AnemoValue total;    /* of the rows through it */
  double extent;       /* the same without negative figures */
  guint row;           /* the first that ends at it */
  guint n_rows;        /* how many do */
  AnemoKey key;        /* its colour is the parent's unless a row gives it one */
};

AnemoNode *anemo_tree_new (const AnemoChartData *data);
void anemo_tree_free (AnemoNode *root);

/* The names from the root down: "graph › Kernel › task". */
char *anemo_node_get_path (const AnemoNode *self);
