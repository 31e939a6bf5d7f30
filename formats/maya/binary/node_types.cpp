// These are the types that Kiln evaluates, knows to have no effect, or may have to name in a
// message. Each is an id, a colon and the name that Maya ASCII uses.
#include "formats/maya/binary/node_types.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "formats/bytes/take_until.h"
#include "formats/maya/binary/big_endian.h"

namespace kiln::formats::maya {
namespace {

constexpr std::string_view kHierarchyIds =
    "XFRM:transform JOIN:joint LODG:lodGroup DAGC:dagContainer FPRN:fosterParent DMSH:mesh "
    "NCRV:nurbsCurve BCRV:bezierCurve NSRF:nurbsSurface SDSS:subdiv DCAM:camera AMBL:ambientLight "
    "ARLT:areaLight DIRL:directionalLight POIT:pointLight SPTL:spotLight VOLL:volumeLight "
    "LOCT:locator DLAT:lookAt ANNS:annotationShape FBAS:baseLattice FLAT:lattice FLXH:flexorShape "
    "HCRV:follicle DIPL:imagePlane MOSH:motionTrailShape NCLO:nCloth NRGD:nRigid NSYS:nucleus "
    "RPLD:place3dTexture YRGD:rigidBody SKPN:sketchPlane SSHA:snapshotShape FIBX:implicitBox "
    "FICO:implicitCone FISP:implicitSphere RNBX:renderBox RNCO:renderCone RNSP:renderSphere "
    "FDBD:deformBend FDFL:deformFlare FDSN:deformSine FDSQ:deformSquash FDTW:deformTwist "
    "FDWV:deformWave FCLH:clusterHandle KHIH:hikHandle KHDL:ikHandle FSSH:softModHandle "
    "DLCT:dropoffLocator HFCM:hikFloorContactMarker ORTM:orientationMarker POSM:positionMarker "
    "ADMN:arcLengthDimension RDMN:paramDimension DDMN:distanceDimShape YAIR:airField "
    "YDRG:dragField YGRA:gravityField YNEW:newtonField YRAD:radialField YTUR:turbulenceField "
    "YUNI:uniformField YVXF:volumeAxisField YVOR:vortexField FEMI:fluidEmitter YEMI:pointEmitter "
    "DFIK:hikEffector IKEF:hikIKEffector KEFF:ikEffector JTIK:hikFKJoint HGND:hikGroundPlane "
    "YNST:instancer AUDI:audio YPAR:particle NPAR:nParticle FLUI:fluidShape HSYS:hairSystem "
    "PFHA:pfxHair PFTO:pfxToon STRK:stroke UNKD:unknownDag UNKT:unknownTransform ";

constexpr std::string_view kAnimationIds =
    "TIME:time PCTA:animCurveTA PCTL:animCurveTL PCTT:animCurveTT PCTU:animCurveTU "
    "PCUA:animCurveUA PCUL:animCurveUL PCUT:animCurveUT PCUU:animCurveUU APBL:pairBlend "
    "CHAR:character ABLW:blendWeighted DUNT:unitConversion DAMC:aimConstraint "
    "DCON:dynamicConstraint DGNC:geometryConstraint HPIN:hairConstraint DNC2:normalConstraint "
    "DORC:orientConstraint DPAR:parentConstraint DPTC:pointConstraint DPPC:pointOnPolyConstraint "
    "DPVC:poleVectorConstraint YCST:rigidConstraint DSCC:scaleConstraint DTC2:tangentConstraint "
    "RRVS:reverse RMDI:multiplyDivide DMTM:multMatrix DEXP:expression MPTH:motionPath "
    "ANLR:animLayer ABNA:animBlendNodeAdditive ABAA:animBlendNodeAdditiveDA "
    "ABAL:animBlendNodeAdditiveDL ABAF:animBlendNodeAdditiveF ABFA:animBlendNodeAdditiveFA "
    "ABFL:animBlendNodeAdditiveFL ABAS:animBlendNodeAdditiveI16 ABAI:animBlendNodeAdditiveI32 "
    "ABNR:animBlendNodeAdditiveRotation ABNS:animBlendNodeAdditiveScale ABBO:animBlendNodeBoolean "
    "ABNE:animBlendNodeEnum CLPN:animClip CLIP:clipLibrary CSCH:clipScheduler TMED:timeEditor "
    "ACRO:timeEditorClipEvaluator TEIP:timeEditorInterpolator MUTE:mute RCND:condition RCL3:clamp "
    "RPMA:plusMinusAverage RBL2:blendColors ABL2:blendTwoAttr RRNG:setRange RMVL:remapValue "
    "DADL:addDoubleLinear DMDL:multDoubleLinear DDBT:distanceBetween NCIN:curveInfo "
    "NPCI:pointOnCurveInfo RVEC:vectorProduct DTMU:timeToUnitConversion DUTM:unitToTimeConversion "
    "NABT:angleBetween ";

constexpr std::string_view kHistoryIds =
    "PAPP:polyAppend PAPV:polyAppendVertex PAUP:polyAutoProj PAVV:polyAverageVertex "
    "PBVL:polyBevel MBDT:polyBlindData PBOP:polyBoolOp PBRE:polyBridgeEdge PCHI:polyChipOff "
    "PCLO:polyCloseBorder PCOE:polyCollapseEdge PCOF:polyCollapseF PCDL:polyColorDel "
    "PCMO:polyColorMod PCPV:polyColorPerVertex PCON:polyCone PCCS:polyConnectComponents "
    "PCUV:polyCopyUV PCRS:polyCrease PCSE:polyCreaseEdge PCRE:polyCreateFace PCUB:polyCube "
    "PPCT:polyCut PCYP:polyCylProj PCYL:polyCylinder PDEE:polyDelEdge PDEF:polyDelFacet "
    "PDEV:polyDelVertex PDUE:polyDuplicateEdge PTCV:polyEdgeToCurve PEXE:polyExtrudeEdge "
    "PEXF:polyExtrudeFace PEXV:polyExtrudeVertex PFLE:polyFlipEdge PFUV:polyFlipUV HELI:polyHelix "
    "PHFE:polyHoleFace PLUV:polyLayoutUV PMAC:polyMapCut PMAD:polyMapDel PMAS:polyMapSew "
    "PSEM:polyMapSewMove PMEE:polyMergeEdge PMEF:polyMergeFace PMGU:polyMergeUV "
    "PMVE:polyMergeVert PMIR:polyMirror PMOE:polyMoveEdge PMOF:polyMoveFace PMFU:polyMoveFacetUV "
    "PMUV:polyMoveUV PMOV:polyMoveVertex PNOR:polyNormal PNPV:polyNormalPerVertex "
    "PNUV:polyNormalizeUV POUV:polyOptUvs PPIP:polyPipe PPLP:polyPlanarProj PMES:polyPlane "
    "SOLI:polyPlatonicSolid PPPK:polyPoke MISC:polyPrimitiveMisc PPRI:polyPrism PPRO:polyProj "
    "PPCV:polyProjectCurve PPYR:polyPyramid PQUA:polyQuad PRED:polyReduce PSEP:polySeparate "
    "PSWE:polySewEdge PSMT:polySmooth PSMF:polySmoothFace PSMP:polySmoothProxy PSOE:polySoftEdge "
    "PSPP:polySphProj PSPH:polySphere PSPQ:polySpinEdge PSPL:polySplit PSED:polySplitEdge "
    "PSPR:polySplitRing PSVE:polySplitVert PSTB:polyStraightenUVBorder PSUE:polySubdEdge "
    "PSUF:polySubdFace PSDS:polyToSubdiv PTOR:polyTorus PTFR:polyTransfer PTRI:polyTriangulate "
    "PTWK:polyTweak PTUV:polyTweakUV PUVR:polyUVRectangle PUNI:polyUnite PWFC:polyWedgeFace "
    "PBV3:polyBevel3 PCNP:polyContourProj PCRC:polyCircularize PCVB:polyCBoolOp CPCS:copyColorSet "
    "CPUS:copyUVSet CRCS:createColorSet CRUS:createUVSet DLCS:deleteColorSet DLMS:deleteUVSet "
    "DECT:deleteComponent GPID:groupId GRPP:groupParts TGEO:transformGeometry "
    "TRAT:transferAttributes NTES:nurbsTessellate SDSP:subdivToPoly HISS:historySwitch FMPT:tweak "
    "FSCL:skinCluster FBLS:blendShape FCLS:cluster FJCL:jointCluster FFFD:ffd FNLD:nonLinear "
    "FSCP:sculpt FSSL:softMod FWIR:wire FWRP:wrap JGDF:jiggle PRMH:polyRemesh PUSD:polyUnsmooth "
    "PSME:polySmartExtrude ";

constexpr std::string_view kShadingIds =
    "SHAD:shadingEngine RLAM:lambert RPHO:phong RPHE:phongE RBLN:blinn RANI:anisotropic "
    "RSSH:surfaceShader STDS:standardSurface LYRS:layeredShader RRPS:rampShader "
    "USBG:useBackground ROPS:oceanShader RDSH:displacementShader RTFT:file PSDT:psdFileTex "
    "RTMV:movie RPL2:place2dTexture RBUM:bump2d RBU3:bump3d UVCH:uvChooser LYRT:layeredTexture "
    "RPRJ:projection RTRA:ramp RTCH:checker RTN3:noise RT2F:fractal RTGD:grid RTCL:cloth "
    "RTBU:bulge RTWD:wood RTMR:marble RTGR:granite RTLE:leather RTRK:rock RS60:stucco RS40:crater "
    "RFBM:brownian RTCD:cloud RTF3:solidFractal RTV3:volumeNoise RTMT:mountain RTWA:water "
    "RTOC:ocean RTST:stencil RGAM:gammaCorrect RLUM:luminance RMCL:remapColor RMHS:remapHsv "
    "RSIN:samplerInfo REBL:envBall RECH:envChrome RECB:envCube RESK:envSky RESP:envSphere ";

constexpr std::string_view kOtherIds =
    "DSPL:displayLayer OBST:objectSet SCRP:script REFN:reference ";

using Types = std::unordered_map<std::string_view, std::string_view>;

Types list_types() {
    // Older files do not list the ids of a plug-in's types.
    Types types{{{"\x00\x11\xca\xc1", 4}, "StingrayPBS"},
                {{"\x00\x11\x5d\x51", 4}, "aiStandardSurface"}};
    for (std::string_view list :
         {kHierarchyIds, kAnimationIds, kHistoryIds, kShadingIds, kOtherIds}) {
        while (!list.empty()) {
            const std::string_view id = take_until(list, ':');
            types[id] = take_until(list, ' ');
        }
    }
    return types;
}

}  // namespace

std::string node_type_of(std::string_view id) {
    static const Types kTypes = list_types();
    if (const auto found = kTypes.find(id); found != kTypes.end()) {
        return std::string(found->second);
    }
    if (std::ranges::all_of(id, [](char it) { return it >= '0' && it <= 'Z'; })) {
        return fmt::format("{} node", id);
    }
    return fmt::format("{:#x} node", take<std::uint32_t>(id));
}

}  // namespace kiln::formats::maya
