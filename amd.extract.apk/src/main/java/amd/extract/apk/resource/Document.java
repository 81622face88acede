package amd.extract.apk.resource;

import java.util.Set;

/**
 * A compiled XML document.
 *
 * @param oddities what it has that Android reads past, and that no build tool writes
 */
public record Document(Element root, Set<String> oddities) {}
