/** What analysts do: the queue of apps to look at, their labels, and the facts that those keep. */
@NullMarked
package amd.server.review;

import org.jspecify.annotations.NullMarked;
