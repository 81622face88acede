/** A stage as a vendor would write it. */
package com.example.brand;
