"""Problems and searches as pictures: a layout makes a Figure, and a Figure becomes SVG."""
