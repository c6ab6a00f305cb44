"""The parts of SVG that only draw. Whatever is not listed is left out of an uploaded drawing."""


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


TEXT_ELEMENTS = listed("text tspan textPath")
ELEMENTS = TEXT_ELEMENTS | listed("""
    svg g a switch defs symbol use style image path rect circle ellipse line polyline polygon
    linearGradient radialGradient stop pattern clipPath mask marker filter feBlend feColorMatrix
    feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
    feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feMerge
    feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile
    feTurbulence
""")
ATTRIBUTES = listed("""
    id class viewBox preserveAspectRatio transform transform-origin x y x1 y1 x2 y2 cx cy r rx ry
    fx fy fr dx dy width height d points pathLength color display visibility overflow opacity fill
    fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin
    stroke-miterlimit stroke-dasharray stroke-dashoffset paint-order vector-effect shape-rendering
    image-rendering offset stop-color stop-opacity gradientUnits gradientTransform spreadMethod
    patternUnits patternContentUnits patternTransform clip-path clip-rule clipPathUnits mask
    mask-type maskUnits maskContentUnits marker-start marker-mid marker-end markerWidth
    markerHeight markerUnits refX refY orient font-family font-size font-style font-weight
    font-variant font-stretch text-anchor text-decoration letter-spacing word-spacing
    dominant-baseline alignment-baseline baseline-shift writing-mode direction rotate textLength
    lengthAdjust startOffset systemLanguage filter filterUnits primitiveUnits in in2 result mode
    type values operator k1 k2 k3 k4 stdDeviation radius scale flood-color flood-opacity
    color-interpolation-filters lighting-color tableValues slope intercept amplitude exponent
    baseFrequency numOctaves seed stitchTiles xChannelSelector yChannelSelector order kernelMatrix
    divisor bias targetX targetY edgeMode preserveAlpha surfaceScale diffuseConstant
    specularConstant specularExponent azimuth elevation z pointsAtX pointsAtY pointsAtZ
    limitingConeAngle {http://www.w3.org/XML/1998/namespace}space
""")
#: The empty name is a plain bracket.
FUNCTIONS = {""} | listed("""
    matrix translate translatex translatey scale scalex scaley rotate skew skewx skewy
    rgb rgba hsl hsla hwb lab lch oklab oklch color calc var blur drop-shadow
""")
