/** Scans that have ended: their ids, their reports, and searching them. */
@NullMarked
package amd.server.history;

import org.jspecify.annotations.NullMarked;
