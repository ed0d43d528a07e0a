/* The tail of a regular local file. Its descriptor stays open, so a file that is renamed or deleted
 * can be read to its end. */
#include "capture/tail-private.h"

#include <errno.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#define DIFFERS (-2)

/* Reads on from the position, in the same call as the remembered bytes, so that nothing can be
 * rewritten in between. Gives the count, -1 with errno, or DIFFERS for another text. */
static gssize
read_on (AnemoTail *self, int fd, char *buffer, gsize size)
{
  char before[ANEMO_TAIL_MEMORY];
  gssize n_before = self->memory->len;
  const struct iovec parts[] = { { before, (gsize)n_before }, { buffer, size } };
  gssize count;

  do
    count = preadv (fd, parts, G_N_ELEMENTS (parts), self->position - n_before);
  while (count < 0 && errno == EINTR);
  if (count < 0)
    return -1;
  if (count < n_before || memcmp (before, self->memory->data, (gsize)n_before) != 0)
    return DIFFERS;
  return count - n_before;
}

static gboolean
holds_same_text (AnemoTail *self, int fd)
{
  return self->position > 0 && read_on (self, fd, NULL, 0) == 0;
}

static gboolean
is_older (const struct timespec *a, const struct timespec *b)
{
  return a->tv_sec != b->tv_sec ? a->tv_sec < b->tv_sec : a->tv_nsec < b->tv_nsec;
}

/* logrotate's copytruncate leaves what was not read yet in "run.log.1" or "run.log-20260101". The
 * log of an earlier run may start alike, but is older. Gives -1 if there is no such copy. */
static int
open_copy (AnemoTail *self)
{
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (self->file));
  g_autofree char *own_name = g_file_get_basename (self->file);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      struct stat status;

      if (!g_str_has_prefix (name, own_name) || g_str_equal (name, own_name)
          || stat (path, &status) != 0 || !S_ISREG (status.st_mode)
          || is_older (&status.st_mtim, &self->modified))
        continue;

      int fd = anemo_tail_open_path (path);
      if (fd >= 0 && holds_same_text (self, fd))
        return fd;
      if (fd >= 0)
        close (fd);
    }
  return -1;
}

/* A writer goes on in the old file until it is told of the new one, so an empty one is no successor
 * yet. */
static int
open_successor (AnemoTail *self, const struct stat *own)
{
  const char *path = g_file_peek_path (self->file);
  struct stat named;

  if (stat (path, &named) != 0 || !S_ISREG (named.st_mode) || named.st_size == 0
      || (named.st_dev == own->st_dev && named.st_ino == own->st_ino))
    return -1;
  return anemo_tail_open_path (path);
}

static void
use_file (AnemoTail *self, int fd)
{
  struct stat status;

  self->fd = fd;
  anemo_tail_adopt_size (self, fstat (fd, &status) == 0 ? status.st_size : 0);
}

/* FALSE if there is nothing more to read of the old text. */
static gboolean
turn_to_copy (AnemoTail *self)
{
  int copy = self->successor < 0 ? open_copy (self) : -1;

  if (copy < 0)
    return FALSE;
  self->successor = self->fd;
  use_file (self, copy);
  return TRUE;
}

/* FALSE if it is a new text. rsync and editors replace a file by a longer one of the same. */
static gboolean
turn_to_successor (AnemoTail *self)
{
  close (self->fd);
  use_file (self, self->successor);
  self->successor = -1;
  return holds_same_text (self, self->fd);
}

AnemoTailEvent
anemo_tail_read_file (AnemoTail *self, char *buffer, gsize size, gsize *length, GError **error)
{
  for (;;)
    {
      struct stat status;

      if (fstat (self->fd, &status) != 0)
        return anemo_tail_fail_with_errno (error);
      self->size = status.st_size;

      gssize count = read_on (self, self->fd, buffer, anemo_tail_clamp (self, size));
      if (count == -1)
        return anemo_tail_fail_with_errno (error);
      if (count > 0)
        {
          self->modified = status.st_mtim;
          *length = (gsize)count;
          return ANEMO_TAIL_BYTES;
        }

      if (count == DIFFERS)
        {
          if (turn_to_copy (self))
            continue;
          use_file (self, self->fd);
          anemo_tail_rewind (self);
          return ANEMO_TAIL_TRUNCATED;
        }
      if (self->successor < 0)
        {
          /* The old file gets one more read, for what came just before the new one. */
          self->successor = open_successor (self, &status);
          if (self->successor < 0)
            return ANEMO_TAIL_NOTHING_NEW;
        }
      else if (!turn_to_successor (self) && self->position > 0)
        {
          anemo_tail_rewind (self);
          return ANEMO_TAIL_ROTATED;
        }
    }
}
