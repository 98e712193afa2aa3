# One server with the demo. `./run deep chart` runs this.
tokens: {secret: tokens}
tls: {secret: tls}
