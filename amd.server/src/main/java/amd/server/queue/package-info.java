/**
 * From an accepted upload to its one report: the queue, the scan, the cache, and what is stored
 * with it.
 */
@NullMarked
package amd.server.queue;

import org.jspecify.annotations.NullMarked;
