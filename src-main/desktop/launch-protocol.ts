// What the command line and the Electron process that it starts say to each other.

/** `--route=/demo` opens the page at `#/demo`. */
export const ROUTE_SWITCH = 'route'

/** Printed on stdout once the page has loaded. An Electron that fails before it is a failed launch. */
export const WINDOW_OPENED = 'dsh-control-room: window opened'
