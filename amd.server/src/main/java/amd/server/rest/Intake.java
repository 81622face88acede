package amd.server.rest;

import amd.server.upload.Disk;
import amd.server.upload.Uploads;

/**
 * What lets an upload in.
 *
 * @param readiness refuses while nothing may be scanned or deployed
 */
public record Intake(Runnable readiness, Disk disk, Uploads uploads, int maxUploadMegabytes) {}
