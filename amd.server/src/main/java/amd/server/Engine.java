package amd.server;

import amd.api.internal.FactsWriter;
import amd.api.rollout.Deployer;
import amd.api.sample.Inspector;
import amd.api.scan.Detector;

/** The runtime's services that a server works with, and the version of AMD. */
record Engine(
    Detector detector,
    Deployer deployer,
    Inspector inspector,
    FactsWriter factsWriter,
    String version) {}
