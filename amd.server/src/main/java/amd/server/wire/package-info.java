/** What all parts of the server say to a caller in the same way: JSON, pages and refusals. */
@NullMarked
package amd.server.wire;

import org.jspecify.annotations.NullMarked;
