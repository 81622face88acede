/** Times a real server on loopback. It runs on a plain class path; see {@code bench/rest}. */
@NullMarked
package amd.bench.rest;

import org.jspecify.annotations.NullMarked;
