package amd.server.access;

/** Who makes a call, by the name of their token. */
public record Caller(String name, Role role) {}
