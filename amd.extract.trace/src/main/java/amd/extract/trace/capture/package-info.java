/** Reads packet captures in the pcap and pcapng formats. */
@NullMarked
package amd.extract.trace.capture;

import org.jspecify.annotations.NullMarked;
