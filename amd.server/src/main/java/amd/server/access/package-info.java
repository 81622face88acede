/** Who may do what, and the record of what they changed. */
@NullMarked
package amd.server.access;

import org.jspecify.annotations.NullMarked;
