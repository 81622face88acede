/** The command line. It parses arguments, looks up services and prints what they return. */
@NullMarked
package amd.cli;

import org.jspecify.annotations.NullMarked;
