package amd.extract.trace.capture;

import java.nio.ByteBuffer;
import java.util.OptionalLong;

/**
 * One captured frame.
 *
 * @param micros since 1970; empty if the capture does not say
 * @param linkType its number in the registry of link-layer header types
 * @param wireBytes its length before it was cut to the snap length
 */
record Packet(OptionalLong micros, int linkType, long wireBytes, ByteBuffer frame) {}
