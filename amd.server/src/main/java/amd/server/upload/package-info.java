/** Uploaded files: taking them in, the room that they need, and the jobs that they belong to. */
@NullMarked
package amd.server.upload;

import org.jspecify.annotations.NullMarked;
